// Speaks to the SCORM package whose frame this page is in: see classroom/school/launcher.js.
// Each answer comes by a port that only the parent was given, so no other window can be heard.

const PATIENCE = 15_000; // ms

// The frame must stay on the assignment.
document.querySelector("main")?.addEventListener("click", ({ target }) => {
  if (target instanceof Element) target.closest("a[href]")?.setAttribute("target", "_blank");
});

/** @param {object} request @returns {Promise<object>} Empty, if nothing answered. */
export async function run(request) {
  if (parent === window) return {};
  const { port1, port2 } = new MessageChannel();
  // Any school's system may be the parent. It learns only what is done in its own frame.
  parent.postMessage(request, "*", [port2]);
  const answer = await new Promise((resolve) => {
    port1.onmessage = ({ data }) => resolve(data);
    setTimeout(resolve, PATIENCE);
  });
  port1.close();
  return { ...answer };
}
