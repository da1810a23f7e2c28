// The script of a SCORM package. It shows the assignment from the published site in a frame, and
// passes its work to the school's system. Packages stay in those systems for years, so it knows
// nothing of the work, and its two requests must keep their meaning: see the site's school.js.

/** @typedef {Record<string, (...values: string[]) => unknown>} Api */
/** @typedef {{ask: string, record: string, score: string, finished: boolean}} Request */

/** In this frame or one above it. @param {Window | null} start @returns {Api | undefined} */
function apiFrom(start) {
  for (let each = start; each; each = each.parent === each ? null : each.parent) {
    try {
      if (Reflect.get(each, "API")) return Reflect.get(each, "API");
    } catch {
      // That one is another site's.
    }
  }
}

/** @param {Api} api */
function launch(api) {
  /** @param {string} name */
  const get = (name) => String(api.LMSGetValue(`cmi.${name}`) ?? "");
  /** @param {string} name @param {string} value */
  const set = (name, value) => String(api.LMSSetValue(`cmi.${name}`, value)) === "true";
  const counts = !["review", "browse"].includes(get("core.lesson_mode"));

  if (counts) {
    // Without these, a system may take a pupil who only looked in for one who has finished.
    set("core.exit", "suspend");
    if (["", "not attempted"].includes(get("core.lesson_status"))) set("core.lesson_status", "incomplete");
  }

  /** @param {Request} request */
  function answer({ ask, record, score, finished }) {
    if (ask === "open") {
      const [id, name] = [get("core.student_id"), get("core.student_name")];
      return { id, name, counts, record: get("suspend_data") };
    }
    const saved =
      ask === "save" &&
      counts &&
      set("suspend_data", record) &&
      get("suspend_data") === record &&
      (!score || (set("core.score.min", "0") && set("core.score.max", "100") && set("core.score.raw", score))) &&
      (!finished || set("core.lesson_status", "completed")) &&
      String(api.LMSCommit("")) === "true";
    return { saved };
  }

  const { href, origin } = /** @type {HTMLAnchorElement} */ (document.querySelector("a"));
  const frame = document.createElement("iframe");
  Object.assign(frame, { src: `${href}&school=1`, title: document.title, allow: "clipboard-write" });
  addEventListener("message", ({ source, origin: from, data, ports: [back] }) => {
    if (source !== frame.contentWindow || from !== origin || !back) return;
    try {
      back.postMessage(answer(data));
    } catch {
      back.postMessage({});
    }
  });
  addEventListener("pagehide", () => api.LMSFinish(""), { once: true });
  addEventListener("pageshow", ({ persisted }) => persisted && location.reload());
  document.body.replaceChildren(frame);
}

const api = apiFrom(window) ?? apiFrom(top?.opener);
if (api && String(api.LMSInitialize("")) === "true") launch(api);
else document.querySelector("main")?.removeAttribute("hidden");
