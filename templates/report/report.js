"use strict";

const byId = (id) => document.getElementById(id);
const all = (selector, parent = document) => [...parent.querySelectorAll(selector)];
const number = (count) => count.toLocaleString("en");
const root = document.documentElement;
const THEME = "stilltrue-theme";
// What the repository said, as against the labels that every card has.
const SEARCHED = "h3, .rule, .place, .source, .said, time, [data-words]";

withStorage((storage) => {
  if (storage.getItem(THEME)) root.dataset.theme = storage.getItem(THEME);
});

addEventListener("DOMContentLoaded", () => {
  byId("theme").addEventListener("click", switchTheme);
  unfoldForPrinting();
  if (byId("findings")) browseFindings();
});

// A sandboxed page may not touch storage, and then keeps its theme only until it is closed.
function withStorage(use) {
  try {
    use(localStorage);
  } catch {}
}

function switchTheme() {
  const system = matchMedia("(prefers-color-scheme: dark)").matches ? "dark" : "light";
  root.dataset.theme = (root.dataset.theme || system) === "dark" ? "light" : "dark";
  withStorage((storage) => storage.setItem(THEME, root.dataset.theme));
}

function unfoldForPrinting() {
  let folded = [];
  addEventListener("beforeprint", () => {
    folded = all("details:not([open])");
    for (const details of folded) details.open = true;
  });
  addEventListener("afterprint", () => folded.forEach((details) => (details.open = false)));
}

function searchable(text) {
  return text.toLowerCase().replace(/[`"“”]|\(\)/g, "");
}

function wordsOf(parts) {
  return searchable(parts.map((part) => part.dataset.words ?? part.textContent).join(" "));
}

// The address ends in #PLACE?FILTERS. A query string would break a signed link to the page.
function browseFindings() {
  const pageSize = Number(byId("findings").dataset.pageSize);
  const bar = byId("filters");
  const boxes = all("[type=checkbox]", bar);
  const fields = { q: byId("search"), rule: byId("rule"), folder: byId("folder") };
  const cards = all(".finding");
  const mentions = cards.flatMap((card) =>
    all(".mention", card).map((node) => ({ ...card.dataset, path: node.dataset.path, card, node })),
  );
  const cardWords = new Map();
  let matching = [];
  let limit = pageSize;

  function textOf(mention) {
    const { card, node } = mention;
    if (!cardWords.has(card)) {
      cardWords.set(card, wordsOf(all(SEARCHED, card).filter((part) => !part.closest(".mention"))));
    }
    return (mention.text ??= `${cardWords.get(card)} ${wordsOf([node, ...all(SEARCHED, node)])}`);
  }

  function severities() {
    return boxes.filter((box) => box.checked).map((box) => box.value);
  }

  function query() {
    const set = new URLSearchParams(
      Object.entries(fields).flatMap(([name, { value }]) => (value ? [[name, value]] : [])),
    );
    if (boxes.some((box) => box.checked !== box.defaultChecked)) set.set("show", severities());
    return set.size ? `?${set}` : "";
  }

  function setFilters(text) {
    const set = new URLSearchParams(text);
    for (const [name, field] of Object.entries(fields)) {
      const value = set.get(name) ?? "";
      // A link may name a rule or a folder that has no findings here.
      if (field.options && ![...field.options].some((option) => option.value === value)) {
        field.add(new Option(value, value));
      }
      field.value = value;
    }
    const shown = set.get("show")?.split(",");
    for (const box of boxes) box.checked = shown ? shown.includes(box.value) : box.defaultChecked;
    filter();
  }

  function filter() {
    const words = searchable(fields.q.value).split(/\s+/).filter(Boolean);
    const found = mentions.filter((each) => words.every((word) => textOf(each).includes(word)));
    const shown = severities();
    const hasSeverity = (each) => shown.includes(each.severity);
    const hasRule = (each, rule = fields.rule.value) => !rule || each.rule === rule;
    const inFolder = (each, folder = fields.folder.value) => each.path.startsWith(folder);
    const severe = found.filter(hasSeverity);
    const placed = found.filter((each) => hasRule(each) && inFolder(each));

    // Each count is what choosing it would show, with the other filters as they are.
    countOptions(fields.rule, severe.filter((each) => inFolder(each)), hasRule);
    countOptions(fields.folder, severe.filter((each) => hasRule(each)), inFolder);
    for (const box of boxes) {
      const count = placed.filter((each) => each.severity === box.value).length;
      box.nextElementSibling.textContent = `${number(count)} ${box.value}${count === 1 ? "" : "s"}`;
    }
    const kept = new Set(placed.filter(hasSeverity));
    for (const each of mentions) setHidden(each.node, !kept.has(each));
    matching = [...new Set([...kept].map((each) => each.card))];
    byId("count").value = `${number(kept.size)} of ${number(mentions.length)}`;
    byId("clear").disabled = !query();
    byId("lost").hidden = true;
    limit = pageSize;
    draw();
  }

  function countOptions(select, pool, fits) {
    for (const option of [...select.options].slice(1)) {
      const count = pool.filter((each) => fits(each, option.value)).length;
      option.textContent = `${option.value} (${number(count)})`;
      option.hidden = option.disabled = !count && !option.selected;
    }
  }

  function setHidden(node, hidden) {
    if (node.hidden !== hidden) node.hidden = hidden;
  }

  // Only a page of cards is laid out at a time, which keeps thousands of them quick.
  function draw() {
    const shown = new Set(matching.slice(0, limit));
    const later = new Set(matching.slice(limit));
    for (const card of cards) {
      setHidden(card, !shown.has(card));
      card.classList.toggle("later", later.has(card));
    }
    byId("none").hidden = matching.length > 0;
    byId("more").hidden = !later.size;
    byId("more").textContent = `Show more (${number(later.size)} left)`;
  }

  function reveal(card, target = card) {
    if (!card) return;
    if (card.hidden) {
      // A card far down the list is shown alone, not with all that come before it.
      if (matching.indexOf(card) === limit) limit += pageSize;
      draw();
      card.hidden = false;
    }
    target.focus({ preventScroll: true });
    card.scrollIntoView();
    target.scrollIntoView({ block: "nearest" });
  }

  function address(place) {
    return `${location.href.split("#")[0]}#${place}${query()}`;
  }

  function changed() {
    filter();
    history.replaceState(null, "", address("findings"));
    if (byId("findings").getBoundingClientRect().top < 0) byId("findings").scrollIntoView();
  }

  function goTo(place) {
    const mention = mentions.find((each) => each.node.id === place);
    if (mention?.node.hidden) {
      setFilters("");
      boxes.find((box) => box.value === mention.severity).checked = true;
      filter();
    }
    if (mention) reveal(mention.card, mention.node);
    else if (/^f[-\d]/.test(place)) {
      byId("lost").hidden = false;
      reveal(byId("lost"));
    } else if (place) byId(place)?.scrollIntoView();
  }

  function followAddress() {
    const [place, filters = ""] = location.hash.slice(1).split("?");
    setFilters(filters);
    goTo(place);
  }

  function followLink(event) {
    const link = event.target.closest("a[href^='#']");
    if (!link || event.ctrlKey || event.metaKey || event.shiftKey) return;
    event.preventDefault();
    const [place, filters] = link.hash.slice(1).split("?");
    // The entry is made first, so that going back returns to where the reader was.
    history.pushState(null, "", location.href);
    if (filters) setFilters(filters);
    goTo(place);
    history.replaceState(null, "", address(place));
  }

  function press(event) {
    if (event.ctrlKey || event.metaKey || event.altKey || event.isComposing) return;
    const at = matching.indexOf(document.activeElement.closest(".finding"));
    if (event.key === "Enter" && event.target === fields.q) reveal(matching[0]);
    else if (event.target.matches("[type=search], select")) return;
    else if (event.key === "/") fields.q.focus();
    else if (event.key === "j") reveal(matching[at + 1]);
    else if (event.key === "k") reveal(matching[at - 1]);
    else return;
    event.preventDefault();
  }

  function barHeight() {
    return getComputedStyle(bar).position === "sticky" ? bar.offsetHeight : 0;
  }

  // A browser takes what lies under the sticky bar to be in view.
  function uncover({ target }) {
    if (!target.matches(".finding a:focus-visible")) return;
    const hidden = barHeight() + 8 - target.getBoundingClientRect().top;
    if (hidden > 0) scrollBy(0, -hidden);
  }

  const measureBar = () => root.style.setProperty("--bar", `${barHeight()}px`);
  measureBar();
  new ResizeObserver(measureBar).observe(bar);
  bar.addEventListener("input", changed);
  bar.addEventListener("submit", (event) => event.preventDefault());
  byId("clear").addEventListener("click", () => {
    setFilters("");
    changed();
    byId("findings").focus({ preventScroll: true });
  });
  byId("more").addEventListener("click", () => {
    const next = matching[limit];
    limit += pageSize * 4;
    draw();
    reveal(next);
  });
  document.addEventListener("click", followLink);
  document.addEventListener("keydown", press);
  document.addEventListener("focusin", (event) => requestAnimationFrame(() => uncover(event)));
  addEventListener("hashchange", followAddress);
  followAddress();
}
