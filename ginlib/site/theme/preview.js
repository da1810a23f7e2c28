// `ginlib serve` adds this to each page as it sends it: it reloads the page after a rebuild, and
// shows why a rebuild failed.
(() => {
  const shown = document.currentScript?.dataset.release;
  const report = Object.assign(document.createElement("pre"), { id: "problems", lang: "en", tabIndex: 0 });
  report.setAttribute("role", "alert");
  report.style.cssText = `position: fixed; inset: auto 0 0; z-index: 100; max-height: 60vh; margin: 0;
    padding: 1rem; overflow: auto; background: #7a1712; color: #fff; font: 0.9rem / 1.45 monospace;
    white-space: pre-wrap; overflow-wrap: anywhere`;

  async function ask() {
    const { release, problems } = await (await fetch("/_preview")).json();
    if (release !== shown) {
      location.reload();
      return;
    }
    if (!problems) report.remove();
    else if (!report.isConnected || report.textContent !== problems) {
      report.textContent = problems;
      document.body.append(report);
    }
    setTimeout(watch, 150);
  }

  function watch() {
    if (document.hidden) setTimeout(watch, 150);
    else ask().catch(() => setTimeout(watch, 3000)); // the server has stopped, and may come back
  }

  watch();
})();
