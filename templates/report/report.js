"use strict";

const byId = (id) => document.getElementById(id);

byId("theme").addEventListener("click", () => {
  const root = document.documentElement;
  const system = matchMedia("(prefers-color-scheme: dark)").matches ? "dark" : "light";
  root.dataset.theme = (root.dataset.theme || system) === "dark" ? "light" : "dark";
});

if (byId("findings")) filterFindings();

function filterFindings() {
  const pageSize = Number(byId("findings").dataset.pageSize);
  const cards = [...document.querySelectorAll(".finding")];
  const boxes = [...document.querySelectorAll("#filters [type=checkbox]")];
  const texts = new Map();
  let matching = [];
  let limit = pageSize;

  function textOf(card) {
    if (!texts.has(card)) texts.set(card, card.textContent.toLowerCase());
    return texts.get(card);
  }

  function filter() {
    const severities = boxes.filter((box) => box.checked).map((box) => box.value);
    const words = byId("search").value.toLowerCase().split(/\s+/).filter(Boolean);
    const rule = byId("rule").value;
    const folder = byId("folder").value;
    matching = cards.filter(
      (card) =>
        severities.includes(card.dataset.severity) &&
        (!rule || card.dataset.rule === rule) &&
        card.dataset.path.startsWith(folder) &&
        words.every((word) => textOf(card).includes(word)),
    );
    limit = pageSize;
    draw();
  }

  // Only a page of cards is laid out at a time, which keeps thousands of them quick.
  function draw() {
    const shown = new Set(matching.slice(0, limit));
    for (const card of cards) if (card.hidden === shown.has(card)) card.hidden = !card.hidden;
    const number = (count) => count.toLocaleString("en");
    byId("count").value = `${number(matching.length)} of ${number(cards.length)}`;
    byId("none").hidden = matching.length > 0;
    byId("more").hidden = matching.length <= limit;
    byId("more").textContent = `Show more (${number(matching.length - shown.size)} left)`;
  }

  function reveal(card) {
    if (!cards.includes(card)) return;
    card.hidden = false;
    card.focus({ preventScroll: true });
    card.scrollIntoView();
  }

  function step(direction) {
    const next = matching.indexOf(document.activeElement.closest(".finding")) + direction;
    if (next >= limit) {
      limit = next + pageSize;
      draw();
    }
    reveal(matching[next]);
  }

  byId("filters").addEventListener("input", filter);
  byId("filters").addEventListener("submit", (event) => event.preventDefault());
  // The fields still hold their old values while the reset event runs.
  byId("filters").addEventListener("reset", () => setTimeout(filter));
  byId("more").addEventListener("click", () => {
    const next = matching[limit];
    limit += pageSize * 4;
    draw();
    reveal(next);
  });
  document.addEventListener("click", (event) => {
    const link = event.target.closest(".first a[href^='#']");
    if (link) reveal(byId(link.hash.slice(1)));
  });
  document.addEventListener("keydown", (event) => {
    const typing = event.target.matches("[type=search], select");
    if (typing || event.ctrlKey || event.metaKey || event.altKey) return;
    if (event.key === "/") byId("search").focus();
    else if (event.key === "j") step(1);
    else if (event.key === "k") step(-1);
    else return;
    event.preventDefault();
  });

  filter();
  if (location.hash) reveal(byId(location.hash.slice(1)));
}
