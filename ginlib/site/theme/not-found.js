// Inlined in the 404 page, which may stand at any address. It finds the book: the nearest folder
// above that has the book's notices. Then it leads with the language that the address asks for.
(async () => {
  const main = /** @type {HTMLElement} */ (document.querySelector("main"));
  const folders = location.pathname.split("/").slice(0, -1);
  for (; folders.length; folders.pop()) {
    const book = `${location.origin}${folders.join("/")}/`;
    const notices = await fetch(book + main.dataset.notices, { method: "HEAD" }).catch(() => null);
    if (!notices?.ok) continue;
    for (const section of main.querySelectorAll("section")) {
      const edition = book + section.dataset.edition;
      for (const link of section.querySelectorAll("a")) link.href = edition + link.href.split("/").pop();
      if (!location.href.startsWith(edition)) continue;
      main.firstElementChild?.after(section);
      document.documentElement.lang = section.lang;
      document.title = section.dataset.title ?? "";
    }
    return;
  }
})();
