// The reader's place in a page: shows how far along it is, and copies and keeps a link to it.

const article = /** @type {HTMLElement} */ (document.querySelector("article"));
const contents = /** @type {HTMLElement} */ (document.getElementById("contents"));
const along = /** @type {HTMLElement} */ (document.querySelector(".along"));
const notice = /** @type {HTMLElement} */ (document.querySelector(".copied"));
const sections = [.../** @type {NodeListOf<HTMLAnchorElement>} */ (contents.querySelectorAll(".sections a"))];
const LONG = 3; // screens

function showPlace() {
  const { top, height } = article.getBoundingClientRect();
  const share = Math.min(Math.max(-top / (height - innerHeight), 0), 1);
  const reached = sections.findLast(({ hash }) => {
    const section = document.getElementById(decodeURIComponent(hash.slice(1)));
    return section && section.getBoundingClientRect().top < (share === 1 ? innerHeight : innerHeight / 3);
  });
  along.hidden = height < LONG * innerHeight || share === 0;
  along.style.setProperty("--share", String(share));
  for (const link of sections) link.ariaCurrent = link === reached ? "location" : null;
}

addEventListener("scroll", showPlace, { passive: true });
addEventListener("resize", showPlace);
if (scrollY) showPlace();

// On a phone, the drawer would go on covering the section that was chosen.
for (const link of sections) link.addEventListener("click", () => contents.togglePopover?.(false));

/** Widgets above a link's target grow as saved work opens. Hold it until the reader moves. */
function holdTarget() {
  const target = document.getElementById(location.hash.slice(1));
  if (!target) return;
  let [height, top] = [0, 0];
  const growth = new ResizeObserver(() => {
    target.scrollIntoView();
    [height, top] = [article.offsetHeight, scrollY];
  });
  growth.observe(article);
  const release = () => growth.disconnect();
  addEventListener("scroll", () => height === article.offsetHeight && top !== scrollY && release());
  for (const name of ["pointerdown", "keydown", "wheel"]) addEventListener(name, release, { passive: true });
}

// After a reload or Back, the browser puts the reader where they were.
const [arrival] = /** @type {PerformanceNavigationTiming[]} */ (performance.getEntriesByType("navigation"));
if (arrival?.type === "navigate") holdTarget();
document.querySelector(".continue")?.addEventListener("click", () => setTimeout(holdTarget));

let fading = 0;

/** @param {string} id */
async function copyLink(id) {
  const address = new URL(location.pathname, location.origin);
  address.hash = id;
  let said = notice.dataset.copied;
  try {
    await navigator.clipboard.writeText(address.href);
  } catch {
    location.hash = id;
    said = notice.dataset.refused;
  }
  notice.replaceChildren(Object.assign(document.createElement("p"), { textContent: said }));
  clearTimeout(fading);
  fading = window.setTimeout(() => notice.replaceChildren(), 4000);
}

const model = /** @type {HTMLTemplateElement} */ (document.getElementById("copy-link")).content.children[0];
for (const heading of article.querySelectorAll("section[id] > :is(h2, h3, h4), dt[id]")) {
  if (heading.closest(".output")) continue;
  const button = /** @type {HTMLElement} */ (model.cloneNode(true));
  const isTerm = heading.localName === "dt";
  button.ariaLabel = `${button.title}: ${heading.textContent}`;
  button.onclick = () => copyLink((isTerm ? heading : heading.closest("section"))?.id ?? "");
  // Not inside the heading, whose spoken name it would lengthen.
  if (isTerm) heading.nextElementSibling?.prepend(button);
  else heading.after(button);
}
