// Filters the errors, jumps between them, and follows an entity. A document's text is laid out when it is first opened.
const [response, kind, next, stop, status] = ["response", "kind", "next", "stop", "status"].map(id => document.getElementById(id));
const documents = [...document.querySelectorAll("details")].map(element => ({ element, ...JSON.parse(element.dataset.about) }));
const CHANGES = ["mended", "broken"];
let current = null; // the document and the mention that the reader is at
let followed = null; // the document, and the mentions of the followed entity on each side

const wanted = name => (kind.value ? name === kind.value : !CHANGES.includes(name));
const chosen = doc => doc.responses[response.value];
const spans = doc => [...doc.element.querySelectorAll(`.key [data-m], .r${response.value} [data-m]`)];

function open(doc) {
  const template = doc.element.querySelector("template");
  if (template) template.replaceWith(template.content);
  doc.element.open = true;
}

// The mentions that Next goes to in a document, in the order of the text.
function stops(doc) {
  const errors = new Set(chosen(doc).errors.filter(([name]) => wanted(name)).map(([, m]) => String(m)));
  return chosen(doc).order.map(String).filter(m => (followed ? followed.sides.some(side => side.has(m)) : errors.has(m)));
}

function paint(doc) {
  const kinds = chosen(doc).kinds, following = followed?.doc === doc;
  doc.element.classList.toggle("following", following);
  for (const span of spans(doc)) {
    const m = span.dataset.m, own = kinds[m] ?? [];
    span.title = own.join(", ");
    span.toggleAttribute("data-error", own.some(wanted));
    span.toggleAttribute("data-followed", following && followed.sides[span.closest(".key") ? 0 : 1].has(m));
    span.toggleAttribute("data-current", current?.doc === doc && current.m === m);
  }
}

function refresh() {
  const others = documents[0].responses.map((_, r) => r).filter(r => r != response.value);
  document.getElementById("chosen").textContent = others.map(r => `.r${r} { display: none; }`).join("");
  let total = 0;
  for (const doc of documents) {
    const count = chosen(doc).errors.filter(([name]) => wanted(name)).length;
    total += count;
    doc.element.hidden = Boolean(kind.value) && !count && followed?.doc !== doc;
    if (doc.element.open) paint(doc);
  }
  next.textContent = followed ? "Next mention" : CHANGES.includes(kind.value) ? "Next change" : "Next error";
  stop.hidden = !followed;
  const said = followed
    ? [`Mentions of this entity: ${followed.sides[0].size} in the key, ${followed.sides[1].size} in the response.`]
    : [`In all documents: ${total.toLocaleString("en")}.`];
  if (current) {
    const span = spans(current.doc).find(each => each.dataset.m === current.m).cloneNode(true);
    for (const number of span.querySelectorAll("sub")) number.remove();
    const words = span.textContent.length > 40 ? `${span.textContent.slice(0, 39)}…` : span.textContent;
    said.unshift(`“\u2068${words}\u2069”: ${(chosen(current.doc).kinds[current.m] ?? ["no error"]).join(", ")}.`);
  }
  status.textContent = said.join(" ");
}

// From the current mention, or else from the first document on the screen; at the end it starts again.
function go(step) {
  const among = followed ? [followed.doc] : documents;
  const seen = current?.doc ?? among.find(doc => !doc.element.hidden && doc.element.getBoundingClientRect().bottom > 100);
  const from = Math.max(among.indexOf(seen), 0);
  for (let moved = 0; moved <= among.length; moved++) {
    const doc = among.at((from + step * moved) % among.length);
    const place = m => chosen(doc).order.indexOf(Number(m));
    const ahead = m => moved || !current || step * (place(m) - place(current.m)) > 0;
    const m = stops(doc).filter(ahead).at(step > 0 ? 0 : -1);
    if (m === undefined) continue;
    current = { doc, m };
    open(doc);
    refresh();
    doc.element.querySelector(`.key [data-current], .r${response.value} [data-current]`).scrollIntoView({ block: "center" });
    return;
  }
}

// A mention's entity in the key and its entity in the response.
function follow(doc, m) {
  const sides = [doc.key, chosen(doc).entity].map(entity => new Set(Object.keys(entity).filter(other => entity[other] === entity[m])));
  followed = { doc, sides };
  current = { doc, m };
  refresh();
}

function unfollow() {
  followed = null;
  refresh();
}

for (const doc of documents) {
  doc.element.addEventListener("toggle", () => {
    if (doc.element.open) open(doc), paint(doc);
    else if (current?.doc === doc) (current = null), unfollow();
  });
  doc.element.addEventListener("click", event => {
    const span = event.target.closest("[data-m]");
    if (span) follow(doc, span.dataset.m);
  });
}
for (const link of document.querySelectorAll("nav a")) {
  link.onclick = () => (document.querySelector(link.getAttribute("href")).scrollIntoView(), false); // also in a frame
}
response.onchange = () => ((current = null), unfollow());
kind.onchange = () => {
  if (CHANGES.includes(kind.value) && response.value === "0") response.value = "1";
  response.onchange();
};
next.onclick = () => go(1);
document.getElementById("previous").onclick = () => go(-1);
stop.onclick = unfollow;
document.addEventListener("keydown", event => {
  if (event.ctrlKey || event.metaKey || event.altKey || event.target.matches("select")) return;
  ({ n: () => go(1), p: () => go(-1), Escape: unfollow })[event.key]?.();
});
refresh();
