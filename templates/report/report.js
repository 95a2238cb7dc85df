"use strict";

const byId = (id) => document.getElementById(id);
const all = (selector, parent = document) => [...parent.querySelectorAll(selector)];
const number = (count) => count.toLocaleString("en");
const root = document.documentElement;
const THEME = "stilltrue-theme";
const TOP_TWO_FOLDERS = /^([^/]+\/)(?:[^/]+\/)?/;

// Chromium may give a local file an empty storage if it asks before its first frame. This still
// runs before anything is painted.
requestAnimationFrame(() => {
  // A sandboxed page may not touch storage, and then keeps its theme only until it is closed.
  try {
    root.dataset.theme = localStorage.getItem(THEME) ?? "";
  } catch {}
});

addEventListener("DOMContentLoaded", () => {
  byId("theme").addEventListener("click", switchTheme);
  if (byId("findings")) browseFindings();
});

function switchTheme() {
  const system = matchMedia("(prefers-color-scheme: dark)").matches ? "dark" : "light";
  root.dataset.theme = (root.dataset.theme || system) === "dark" ? "light" : "dark";
  try {
    localStorage.setItem(THEME, root.dataset.theme);
  } catch {}
}

// A whole commit id is cut to the length that the page shows.
function searchable(text) {
  return text
    .toLowerCase()
    .replace(/[`"“”]|\(\)/g, "")
    .replace(/\b([0-9a-f]{7})[0-9a-f]+\b/g, "$1");
}

// Each place of a card, with all the words that the card shows for it.
function mentionsOf(card) {
  const shared = card.textContent.replace(card.querySelector(".mentions").textContent, " ");
  return all(".mention", card).map((node) => {
    const text = searchable(`${shared} ${node.textContent}`);
    return { ...card.dataset, ...node.dataset, card, node, text };
  });
}

function addOptions(select, values) {
  for (const value of new Set(values.sort())) select.add(new Option(value, value));
}

// The address ends in #PLACE?FILTERS. A query string would break a signed link to the page.
function browseFindings() {
  const bar = byId("filters");
  const boxes = all("[type=checkbox]", bar);
  const fields = { q: byId("search"), rule: byId("rule"), folder: byId("folder") };
  const cards = all(".finding");
  const mentions = cards.flatMap(mentionsOf);
  addOptions(fields.rule, mentions.map((each) => each.rule));
  addOptions(fields.folder, mentions.flatMap((each) => each.path.match(TOP_TWO_FOLDERS) ?? []));

  function severities() {
    return boxes.filter((box) => box.checked).map((box) => box.value);
  }

  function query() {
    const set = new URLSearchParams();
    for (const [name, { value }] of Object.entries(fields)) if (value) set.set(name, value);
    if (boxes.some((box) => box.checked !== box.defaultChecked)) set.set("show", severities());
    return set.size ? `?${set}` : "";
  }

  function setFilters(text) {
    const set = new URLSearchParams(text);
    for (const [name, field] of Object.entries(fields)) {
      const value = set.get(name) ?? "";
      field.value = value;
      // A link may name a rule or a folder that has no findings here.
      if (field.value !== value) field.add?.(new Option(value, value, false, true));
    }
    const shown = set.get("show")?.split(",");
    for (const box of boxes) box.checked = shown ? shown.includes(box.value) : box.defaultChecked;
  }

  function filter(place) {
    const words = searchable(fields.q.value).split(/\s+/);
    const found = mentions.filter((each) => words.every((word) => each.text.includes(word)));
    const shown = severities();
    const tests = {
      show: (each, value) => (value ? [value] : shown).includes(each.severity),
      rule: (each, value = fields.rule.value) => !value || each.rule === value,
      folder: (each, value = fields.folder.value) => each.path.startsWith(value),
    };
    const passing = (choice = {}) =>
      found.filter((each) => Object.keys(tests).every((name) => tests[name](each, choice[name])));

    // Each count is what choosing it would show, with the other filters as they are.
    for (const box of boxes) {
      const count = passing({ show: box.value }).length;
      box.nextElementSibling.textContent = `${number(count)} ${box.value}${count === 1 ? "" : "s"}`;
    }
    for (const option of all("option:not([value=''])", bar)) {
      const count = passing({ [option.parentElement.id]: option.value }).length;
      option.textContent = `${option.value} (${number(count)})`;
      option.hidden = option.disabled = !count && !option.selected;
    }
    const kept = new Set(passing().flatMap((each) => [each.node, each.card]));
    for (const { node, card } of mentions) {
      for (const each of [node, card]) each.toggleAttribute("hidden", !kept.has(each));
    }
    byId("count").value = `${number(passing().length)} of ${number(mentions.length)}`;
    byId("none").hidden = kept.size > 0;
    byId("clear").disabled = !query();
    byId("lost").hidden = true;
    if (place) history.replaceState(null, "", `${location.href.split("#")[0]}#${place}${query()}`);
  }

  function changed() {
    filter("findings");
    if (byId("findings").getBoundingClientRect().top < 0) byId("findings").scrollIntoView();
  }

  function reveal(target) {
    if (!target) return;
    target.focus({ preventScroll: true });
    (target.closest(".finding") ?? target).scrollIntoView();
    if (target.matches(".mention")) target.scrollIntoView({ block: "nearest" });
  }

  // A link to a section keeps the filters. One to a finding drops them, so that all of it shows.
  function followAddress() {
    const [place, filters] = location.hash.slice(1).split("?");
    if (filters || !byId(place)?.matches("section")) setFilters(filters);
    const mention = mentions.find((each) => each.node.id === place);
    for (const box of boxes) box.checked ||= box.value === mention?.severity;
    filter(place);
    byId("lost").hidden = Boolean(mention) || !/^f[-\d]/.test(place);
    reveal(byId("lost").hidden ? byId(place) : byId("lost"));
  }

  function press(event) {
    if (event.ctrlKey || event.metaKey || event.altKey || event.isComposing) return;
    const shown = cards.filter((card) => !card.hidden);
    const at = shown.indexOf(document.activeElement.closest(".finding"));
    if (event.key === "Enter" && event.target === fields.q) reveal(shown[0]);
    else if (event.target.matches("[type=search], select")) return;
    else if (event.key === "/") fields.q.focus();
    else if (event.key === "j") reveal(shown[at + 1]);
    else if (event.key === "k") reveal(shown[at - 1]);
    else return;
    event.preventDefault();
  }

  bar.addEventListener("input", changed);
  bar.addEventListener("submit", (event) => event.preventDefault());
  byId("clear").addEventListener("click", () => {
    setFilters("");
    changed();
    byId("findings").focus({ preventScroll: true });
  });
  document.addEventListener("keydown", press);
  addEventListener("hashchange", followAddress);
  followAddress();
}
