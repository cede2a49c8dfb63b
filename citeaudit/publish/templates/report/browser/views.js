"use strict";
// The evidence browser. Whatever comes from the study is set as text, never as markup.
const PAGE_SIZE = 10;
const OUTCOMES = {
  found: "✓ Found", not_found: "✗ Not found", gone: "∅ Gone", unverifiable: "? Unverifiable",
  unscored: "Not scored", no_figure: "No figure",
};
const GROUPS = {
  scored: ["Any scored pair", (pair) => pair.passes !== null],
  passing: ["Passes the check", (pair) => pair.passes === true],
  failing: ["Fails the check", (pair) => pair.passes === false],
  beyond_years: ["Scored, with more than years", (pair) => pair.not_year !== null],
};
const byId = (id) => document.getElementById(id);
const form = byId("filters");
const data = JSON.parse(byId("evidence").textContent);
const pairs = data.rows.map((row) => {
  const pair = {};
  data.columns.forEach((column, index) => { pair[column] = data.values[row[index]]; });
  pair.verdicts = row[data.columns.length].map(([who, isModel, label, quote, isCounted]) => (
    { who, isModel, label, quote, isCounted, rater: isModel ? `judge:${who}` : "people" }
  ));
  return pair;
});
let page = 0;

function element(tag, className, ...children) {
  const node = document.createElement(tag);
  if (className) node.className = className;
  node.append(...children.filter((child) => child));
  return node;
}

function addOptions(name, options) {
  for (const [value, label] of options) form.elements[name].add(new Option(label, value));
  form.elements[name].parentElement.hidden = options.length === 0;
}

function distinct(values) {
  return [...new Set(values)].filter((value) => value).sort().map((value) => [value, value]);
}

function hasVerdict(pair, wanted) {
  return pair.verdicts.some((verdict) => verdict.label === wanted || (
    `by:${verdict.rater}` === wanted && verdict.isCounted && !["UNUSABLE", "UNAVAILABLE"].includes(verdict.label)
  ));
}

function matches(pair, filters, words) {
  for (const name of ["engine", "template", "class"]) {
    if (filters[name] && pair[name] !== filters[name]) return false;
  }
  const { outcome, verdict } = filters;
  if (outcome && !(Object.hasOwn(GROUPS, outcome) ? GROUPS[outcome][1](pair) : pair.outcome === outcome)) return false;
  if (verdict && !hasVerdict(pair, verdict)) return false;
  if (words.length === 0) return true;
  pair.text ??= [pair.id, pair.claim, pair.question, pair.url, pair.before, pair.figure, pair.after].join(" ").toLowerCase();
  return words.every((word) => pair.text.includes(word));
}

function link(url) {
  if (!/^https?:\/\//i.test(url)) return element("span", "", url);
  return Object.assign(element("a", "", url), { href: url, rel: "noopener noreferrer nofollow", target: "_blank" });
}

function stricterChecks(pair) {
  if (pair.passes && pair.not_year === false) return "Only a year matches.";
  if (pair.passes && !pair.all_figures) return "Not every figure matches.";
  if (pair.passes === false && pair.rounded) return "It would pass with rounding or number words allowed.";
  return pair.outcome === "found" && !pair.passes ? "It does not pass, because the page is not open to read." : "";
}

function show(pair) {
  const state = pair.class === "live" ? "live" : `${pair.class ?? "no class"} (${pair.reason.replaceAll("_", " ")})`;
  const remark = [pair.nearest && `The sentence ${pair.nearest}.`, stricterChecks(pair)].filter((part) => part).join(" ");
  return element("article", "pair",
    element("p", "note", element("span", `tag ${pair.outcome}`, OUTCOMES[pair.outcome]), ` ${pair.engine} · ${pair.question}`),
    element("p", "claim", pair.claim),
    element("p", "", link(pair.url)),
    pair.figure && element("blockquote", "", pair.before, element("mark", "", pair.figure), pair.after),
    remark && element("p", "", remark),
    pair.home && element("p", "", "This link landed on a home page: ", link(pair.home)),
    ...pair.verdicts.map((verdict) => element("p", "note",
      `${verdict.isModel ? "Model" : "Person"} ${verdict.who}: ${verdict.label.toLowerCase()}`,
      verdict.quote && `, quoting “${verdict.quote}”`)),
    element("p", "note", `Page: ${state}${pair.fetched ? `, ${pair.fetched} UTC` : ""} · ${pair.id}`));
}

// The form is not printed, so the count says what it is a count of.
function filtersInWords() {
  return [...form.elements].filter((field) => field.value).map((field) => (
    `${field.name}: ${field.selectedOptions?.[0].text ?? `“${field.value}”`}`
  ));
}

// An address may name a value that this report lacks. It must match nothing, and not everything.
function setField(field, value) {
  field.value = value;
  if (field.options && field.value !== value) {
    addOptions(field.name, [[value, `${value} (not in this report)`]]);
    field.value = value;
  }
}

function render() {
  const filters = Object.fromEntries(new FormData(form));
  const words = filters.search.toLowerCase().split(/\s+/).filter((word) => word);
  const matching = pairs.filter((pair) => matches(pair, filters, words));
  const pages = Math.max(1, Math.ceil(matching.length / PAGE_SIZE));
  page = Math.min(page, pages - 1);
  const count = `${matching.length.toLocaleString("en")} matching ${matching.length === 1 ? "pair" : "pairs"}`;
  byId("matching").textContent = [count, ...filtersInWords()].join(" · ");
  byId("list").replaceChildren(...matching.slice(page * PAGE_SIZE, (page + 1) * PAGE_SIZE).map(show));
  byId("position").textContent = `Page ${page + 1} of ${pages.toLocaleString("en")}`;
  byId("earlier").disabled = page === 0;
  byId("later").disabled = page === pages - 1;
}

function goTo(newPage) {
  page = newPage;
  const query = new URLSearchParams([...new FormData(form)].filter(([, value]) => value));
  if (page) query.set("page", page + 1);
  history.replaceState(null, "", `#pairs?${query}`);
  render();
}

function readAddress() {
  const isFiltered = location.hash.startsWith("#pairs?");
  if (isFiltered) {
    const query = new URLSearchParams(location.hash.slice("#pairs?".length));
    for (const field of form.elements) setField(field, query.get(field.name) ?? "");
    page = Math.max(0, (parseInt(query.get("page"), 10) || 1) - 1);
  }
  render();
  if (isFiltered) byId("pairs").scrollIntoView();
}

const verdicts = pairs.flatMap((pair) => pair.verdicts);
for (const name of ["engine", "template", "class"]) addOptions(name, distinct(pairs.map((pair) => pair[name])));
addOptions("outcome", [...Object.entries(OUTCOMES), ...Object.entries(GROUPS).map(([value, [label]]) => [value, label])]);
addOptions("verdict", [
  ...distinct(verdicts.map((verdict) => verdict.label)).map(([label]) => [label, label.toLowerCase()]),
  ...distinct(verdicts.map((verdict) => verdict.rater)).map(([rater]) => [`by:${rater}`, `counted for ${rater.replace("judge:", "")}`]),
]);
form.addEventListener("input", () => goTo(0));
form.addEventListener("submit", (event) => event.preventDefault());
for (const [id, step] of [["earlier", -1], ["later", 1]]) {
  byId(id).addEventListener("click", () => { goTo(page + step); byId("matching").scrollIntoView(); });
}
window.addEventListener("hashchange", readAddress);
// Following the same rate twice changes no address, and must still lead to its pairs.
document.addEventListener("click", (event) => {
  if (event.target.closest("a")?.getAttribute("href") === location.hash) readAddress();
});
readAddress();
