// Filters the errors, jumps between them, and follows an entity. A document's text is laid out when it is first opened.
const [response, kind, next, stop, status] = ["response", "kind", "next", "stop", "status"].map(id => document.getElementById(id));
const documents = [...document.querySelectorAll("details")].map(element => ({ element, ...JSON.parse(element.dataset.about) }));
const CHANGES = ["mended", "broken"];

// A mention is { doc, r, m }: number m of response r. One that the key lacks has another number in each response.
let current = null; // the mention that the reader is at
let followed = null; // the mention whose entity is followed
let later = 1; // the response that was last chosen, other than the first

const wanted = name => (kind.value ? name === kind.value : !CHANGES.includes(name));
const chosen = doc => doc.responses[response.value];
const placeOf = ({ doc, r, m }) => doc.key.place[m] ?? doc.responses[r].place[m];
const spanOf = ({ doc, r, m }) => doc.element.querySelector(`.key [data-m="${m}"], .r${r} [data-m="${m}"]`);

// The response whose errors are listed. The first has no changes of its own, so it shows those of a later one.
const listed = () => (CHANGES.includes(kind.value) && response.value === "0" ? later : response.selectedIndex);

// The mention's number beside the chosen response; undefined if neither that nor the key has it.
function numberOf(mention) {
  const { doc, r, m } = mention;
  if (m in doc.key.entity || r === response.selectedIndex) return m;
  chosen(doc).at ??= new Map(Object.entries(chosen(doc).place).map(([number, place]) => [place, Number(number)]));
  return chosen(doc).at.get(placeOf(mention));
}

// The mentions of its entity in the key and in the response. A side that lacks it has the entity that matches the other's.
function sidesOf(mention) {
  const { doc } = mention, m = numberOf(mention);
  const ownerIn = (side, number) => side.owner[side.entity[number]];
  const inKey = m === undefined ? ownerIn(doc.responses[mention.r], mention.m) : doc.key.entity[m] ?? ownerIn(chosen(doc), m);
  const inResponse = chosen(doc).entity[m] ?? chosen(doc).home[inKey];
  const members = (side, entity) => new Set(Object.keys(side.entity).filter(each => side.entity[each] === entity).map(Number));
  return [members(doc.key, inKey), members(chosen(doc), inResponse)];
}

// Negative if a comes before b, and 0 if they are the same mention.
function order(a, b) {
  if (a.doc !== b.doc) return documents.indexOf(a.doc) - documents.indexOf(b.doc);
  const [one, other] = [a, b].map(mention => ({ doc: a.doc, r: response.selectedIndex, m: numberOf(mention) }));
  if (one.m === undefined || other.m === undefined) return placeOf(a) - placeOf(b);
  return placeOf(one) - placeOf(other) || one.m - other.m;
}

// The first mention of each error of the chosen kind.
function errorsIn(doc) {
  const r = listed();
  return doc.responses[r].errors.filter(([name]) => wanted(name)).map(([, m]) => ({ doc, r, m }));
}

// Where Next goes, in the order of the text.
function stops() {
  if (!followed) return documents.flatMap(doc => errorsIn(doc).sort(order));
  const [inKey, inResponse] = sidesOf(followed);
  return [...new Set([...inKey, ...inResponse])].map(m => ({ doc: followed.doc, r: response.selectedIndex, m })).sort(order);
}

function open(doc) {
  const template = doc.element.querySelector("template");
  if (template) template.replaceWith(template.content);
  doc.element.open = true;
}

function paint(doc) {
  const sides = followed?.doc === doc ? sidesOf(followed) : null;
  const here = current?.doc === doc ? numberOf(current) : undefined;
  const changed = new Set(errorsIn(doc).map(numberOf));
  doc.element.classList.toggle("following", Boolean(sides));
  for (const span of doc.element.querySelectorAll(`.key [data-m], .r${response.value} [data-m]`)) {
    const m = Number(span.dataset.m), kinds = chosen(doc).kinds[m] ?? [];
    span.title = kinds.join(", ");
    span.toggleAttribute("data-error", kinds.some(wanted) || changed.has(m));
    span.toggleAttribute("data-followed", Boolean(sides?.[span.closest(".key") ? 0 : 1].has(m)));
    span.toggleAttribute("data-current", m === here);
  }
}

// The current mention's words and errors.
function describe() {
  const span = spanOf(current).cloneNode(true), m = numberOf(current);
  for (const number of span.querySelectorAll("sub")) number.remove();
  const words = span.textContent.length > 40 ? `${span.textContent.slice(0, 39)}…` : span.textContent;
  const kinds = m === undefined ? ["not in this response"] : chosen(current.doc).kinds[m] ?? ["no error"];
  return `“\u2068${words}\u2069”: ${kinds.join(", ")}.`;
}

// "3 of 83", or "3–4 of 83" at a mention with which two errors begin.
function count(all) {
  const total = all.length.toLocaleString("en"), label = response.options[listed()].text;
  const here = all.flatMap((mention, index) => (current && !order(mention, current) ? [(index + 1).toLocaleString("en")] : []));
  const position = here.length ? `${here.join("–")} of ${total}` : `${total} in all`;
  if (followed) {
    const [inKey, inResponse] = sidesOf(followed);
    return `Mentions of this entity: ${position} (${inKey.size} in the key, ${inResponse.size} in the response).`;
  }
  const what = CHANGES.includes(kind.value) ? `Mentions ${kind.value} by ${label}` : kind.value ? "Errors of this kind" : "Errors";
  return `${what}: ${all.length ? position : "none"}.`;
}

function refresh() {
  const others = documents[0].responses.map((_, r) => r).filter(r => r !== response.selectedIndex);
  document.getElementById("chosen").textContent = others.map(r => `.r${r} { display: none; }`).join("");
  const withErrors = new Set(documents.filter(doc => errorsIn(doc).length));
  for (const doc of documents) {
    doc.element.hidden = Boolean(kind.value) && withErrors.size > 0 && !withErrors.has(doc) && current?.doc !== doc;
    if (doc.element.open) open(doc), paint(doc);
  }
  document.querySelector(".current")?.classList.remove("current");
  if (current) spanOf(current).closest("div").classList.add("current");
  next.textContent = followed ? "Next mention" : CHANGES.includes(kind.value) ? "Next change" : "Next error";
  stop.hidden = !current;
  stop.textContent = followed ? "Stop following" : "Follow its entity";
  document.getElementById("name").textContent = current?.doc.element.querySelector("summary bdi").textContent ?? "";
  status.textContent = current ? `${describe()} ${count(stops())}` : count(stops());
}

// Brings the current mention to the middle of what the bar leaves free, or its sentence if this response lacks it.
function reveal() {
  const row = spanOf(current).closest("div");
  const span = row.querySelector(`.key [data-current], .r${response.value} [data-current]`);
  document.documentElement.style.scrollPaddingTop = `${status.closest("form").offsetHeight}px`;
  (span ?? row).scrollIntoView({ block: "center" });
}

// From the current mention, or else from the first document on the screen; at the end it starts again.
function go(step) {
  const all = step > 0 ? stops() : stops().reverse();
  if (!all.length) return;
  const bar = status.closest("form").getBoundingClientRect();
  const seen = documents.findIndex(doc => !doc.element.hidden && doc.element.getBoundingClientRect().bottom > bar.bottom);
  const isAhead = mention => (current ? step * order(mention, current) > 0 : step * (documents.indexOf(mention.doc) - seen) >= 0);
  current = all.find(isAhead) ?? all[0];
  open(current.doc);
  refresh();
  reveal();
}

function follow(mention) {
  followed = mention;
  refresh();
}
const unfollow = () => follow(null);

// Mentions nest, so a click can hit several. It means the framed one, and a further click means the next of them.
function clicked(target) {
  const hit = [];
  for (let span = target.closest("[data-m]"); span; span = span.parentElement.closest("[data-m]")) hit.push(span);
  const at = hit.findIndex(span => span.matches("[data-current]"));
  if (followed) return hit[(at + 1) % hit.length];
  return hit[at] ?? hit.find(span => span.matches("[data-error]")) ?? hit[0];
}

for (const doc of documents) {
  doc.element.addEventListener("toggle", () => {
    if (doc.element.open) open(doc), paint(doc);
    else if (current?.doc === doc) (current = null), unfollow();
  });
  doc.element.addEventListener("click", event => {
    const span = clicked(event.target);
    if (!span) return;
    current = { doc, r: response.selectedIndex, m: Number(span.dataset.m) };
    follow(current);
  });
}
for (const link of document.querySelectorAll("nav a")) {
  link.onclick = () => (document.querySelector(link.getAttribute("href")).scrollIntoView(), false); // also in a frame
}
response.onchange = () => {
  later = response.selectedIndex || later;
  refresh();
  if (current) reveal();
};
kind.onchange = () => {
  if (CHANGES.includes(kind.value)) response.selectedIndex = later;
  current = null;
  unfollow();
};
next.onclick = () => go(1);
document.getElementById("previous").onclick = () => go(-1);
stop.onclick = () => follow(followed ? null : current);
document.addEventListener("keydown", event => {
  const action = { n: () => go(1), p: () => go(-1), f: () => follow(current), escape: unfollow }[event.key.toLowerCase()];
  if (!action || event.ctrlKey || event.metaKey || event.altKey) return;
  event.preventDefault(); // or a list that has the focus would jump to its entry with that letter
  action();
});
refresh();
