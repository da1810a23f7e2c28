// Put into pages by the accessibility tests. Each check gives a list of faults, in words.

// The checks must see what is off the screen too.
const wholePage = new CSSStyleSheet();
wholePage.replaceSync(".gin, .gin-figure { content-visibility: visible !important }");
document.adoptedStyleSheets = [wholePage];

window.audit = (() => {
  const all = (selector, within = document) => [...within.querySelectorAll(selector)];
  const shown = (element) => element.checkVisibility({ visibilityProperty: true });
  const brief = (element) => element.outerHTML.slice(0, 160);
  const CONTROLS = "a[href], button, input, select, textarea, summary";

  /** axe gives up on text over a gradient, so the baize becomes its first and lightest colour. */
  function flattenBaize() {
    for (const baize of all(".gin-baize, .gin-felt")) {
      const [lightest] = getComputedStyle(baize).backgroundImage.match(/rgb\([^)]*\)/) ?? [];
      if (lightest) baize.style.background = lightest;
    }
  }

  async function violations(within, rules) {
    flattenBaize();
    const options = rules ? { runOnly: rules } : {};
    const found = await window.axe.run(within, { ...options, resultTypes: ["violations"], preload: false });
    return found.violations.flatMap(({ id, nodes }) =>
      nodes.slice(0, 3).map(({ html, any }) => `${id}: ${html.slice(0, 160)} ${any[0]?.message ?? ""}`),
    );
  }

  function sideways() {
    const { scrollWidth, clientWidth } = document.documentElement;
    if (scrollWidth <= clientWidth) return [];
    const widest = all("body *").findLast((each) => each.getBoundingClientRect().right >= scrollWidth - 1);
    return [`scrolls sideways by ${scrollWidth - clientWidth} px: ${brief(widest ?? document.body)}`];
  }

  /** Links in running text and in the text's lists and tables are exempt, as in WCAG. */
  function smallTargets() {
    const inText = (each) => each.localName === "a" && getComputedStyle(each).display === "inline";
    const target = (each) => (each.matches("[type=checkbox], [type=radio], [type=file]") && each.labels[0]) || each;
    const small = ({ offsetWidth, offsetHeight }) => Math.min(offsetWidth, offsetHeight) < 44;
    const faulty = all(CONTROLS).filter((each) => shown(each) && !inText(each)).map(target).filter(small);
    return faulty.slice(0, 3).map((each) => `${each.offsetWidth}×${each.offsetHeight} px: ${brief(each)}`);
  }

  /** Words that a box hides, with no way to scroll to them. */
  function cutOff() {
    const cuts = (box) =>
      box.clientWidth > 1 &&
      (box.scrollHeight > box.clientHeight + 2 || box.scrollWidth > box.clientWidth + 2) &&
      getComputedStyle(box).overflow === "hidden";
    return all("main *").filter(cuts).map((box) => `cut off: ${brief(box)}`);
  }

  /** A word of a control, a heading or a table that is split over two lines. */
  function brokenWords() {
    const broken = [];
    for (const box of all("main :is(button, summary, th, td, h1, h2, h3, .gin-label)").filter(shown)) {
      const texts = document.createTreeWalker(box, NodeFilter.SHOW_TEXT);
      for (let text; (text = texts.nextNode()); ) {
        for (const { 0: word, index } of text.data.matchAll(/[\p{L}\u00ad]{2,}/gu)) {
          if (word.includes("\u00ad")) continue; // it says where it may be hyphenated
          const range = new Range();
          range.setStart(text, index);
          range.setEnd(text, index + word.length);
          if (range.getClientRects().length > 1) broken.push(`"${word}" is broken: ${brief(box)}`);
        }
      }
    }
    return broken.slice(0, 3);
  }

  /** Run with reduced motion asked for. */
  function motion() {
    const moves = (style) =>
      style.animationName !== "none" || style.transitionDuration !== "0s";
    const moving = (each) => [null, "::before"].some((part) => moves(getComputedStyle(each, part)));
    return all("body *:not(svg *, svg.gin-suit)").filter(moving).slice(0, 3).map((each) => `moves: ${brief(each)}`);
  }

  function unnamed() {
    const cards = all(".gin-card:not(:empty), .gin-inline").filter((card) => !card.closest("[aria-label], [aria-hidden]"));
    const plots = all("main :is(svg, canvas)").filter(
      (plot) => !plot.closest("[aria-hidden=true], [role=img]:is([aria-label], [aria-labelledby])"),
    );
    const exercises = all("[data-exercise]:not([role=group][aria-label])");
    return [...cards, ...plots, ...exercises].slice(0, 3).map((each) => `no spoken name: ${brief(each)}`);
  }

  /** Run in forced colours, which drop backgrounds and shadows: a switch must still show its state. */
  function sameWhenPressed() {
    const look = (button) => {
      const { borderWidth, borderStyle, textDecorationLine } = getComputedStyle(button);
      return [borderWidth, borderStyle, textDecorationLine, getComputedStyle(button, "::after").content].join();
    };
    const kinds = new Map(all("[aria-pressed]").filter(shown).map((each) => [each.parentNode.className + each.className, each]));
    const same = [...kinds.values()].filter((button) => {
      const was = button.ariaPressed;
      const [off, on] = ["false", "true"].map((state) => ((button.ariaPressed = state), look(button)));
      button.ariaPressed = was;
      return off === on;
    });
    return same.map((each) => `pressed only by colour: ${brief(each)}`);
  }

  function focus() {
    const here = document.activeElement;
    if (!here.closest("[data-ginlib]") || here.matches(":disabled")) return ["the focus is lost"];
    const ringed = here.matches("[type=file]") ? here.labels[0] : here;
    const { top, bottom, height } = ringed.getBoundingClientRect();
    if (!height || bottom <= 0 || top >= innerHeight) return [`the focus is off the screen: ${brief(here)}`];
    return getComputedStyle(ringed).outlineStyle === "none" ? [`the focus has no ring: ${brief(here)}`] : [];
  }

  // What a screen reader would be told: all of a status, when text changes in one that was already
  // in the page and is not switched off.
  const heard = [];
  const words = (node) => node.ariaLabel ?? node.nodeValue ?? [...node.childNodes].map(words).join(" ");
  const said = (status) => words(status).replace(/\s+/g, " ").trim();
  const listener = new MutationObserver((changes) => {
    const added = changes.flatMap((change) => [...change.addedNodes]);
    const regions = changes.map(({ target }) => (target.closest ? target : target.parentElement)?.closest(".gin [role=status]"));
    for (const region of new Set(regions)) {
      if (!region || region.ariaLive === "off" || added.some((node) => node.contains(region))) continue;
      if (said(region)) heard.push(said(region));
    }
  });
  // From when the parser is done, which is before any module runs. Asking for the state in the
  // callback would be too late: the parser's last changes are delivered after it has finished.
  const listen = () => listener.observe(document, { subtree: true, childList: true, characterData: true });
  document.addEventListener("readystatechange", listen, { once: true });

  return { violations, sideways, smallTargets, cutOff, brokenWords, motion, unnamed, sameWhenPressed, focus, heard, said };
})();
