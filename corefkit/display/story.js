// Lights up one entity, and goes from each of its mentions to the next.
const [previous, next, stop, status] = ["previous", "next", "stop", "status"].map(id => document.getElementById(id));
let chosen = null; // the followed entity's button in the list
let spans = []; // its mentions in the text. One that crosses another has several spans
let mentions = []; // their numbers
let place = 0; // of the current one among them

function light(on) {
  chosen?.setAttribute("aria-pressed", on);
  chosen?.closest("section").classList.toggle("following", on);
  for (const span of spans) {
    span.toggleAttribute("data-followed", on);
    span.toggleAttribute("data-current", on && span.dataset.m === mentions[place]);
  }
  for (const button of [previous, next, stop]) button.disabled = !on;
  if (on) status.replaceChildren(chosen.querySelector("span").cloneNode(true), ` · mention ${place + 1} of ${mentions.length}`);
  else status.textContent = "No entity is followed.";
}

function unfollow() {
  light(false);
  chosen = null;
  spans = [];
}

function go(step) {
  if (!chosen) return;
  place = (place + step + mentions.length) % mentions.length;
  light(true);
  spans.find(span => span.dataset.m === mentions[place]).scrollIntoView({ block: "nearest" });
}

// From the mention that was clicked, or else from the first that the reader has not scrolled past.
function follow(target) {
  const section = target.closest("section"), entity = `[data-e="${target.dataset.e}"]`;
  unfollow();
  chosen = section.querySelector(`button${entity}`);
  spans = [...section.querySelectorAll(`span${entity}`)];
  mentions = [...new Set(spans.map(span => span.dataset.m))];
  const top = next.form.getBoundingClientRect().bottom;
  const start = target === chosen ? spans.find(span => span.getBoundingClientRect().top > top) ?? spans[0] : target;
  place = mentions.indexOf(start.dataset.m);
  if (target === chosen) go(0);
  else light(true);
}

document.addEventListener("click", event => {
  const target = event.target.closest("[data-e]");
  if (target && target === chosen) unfollow();
  else if (target) follow(target);
});
previous.onclick = () => go(-1);
next.onclick = () => go(1);
stop.onclick = unfollow;
document.addEventListener("keydown", event => {
  if (event.ctrlKey || event.metaKey || event.altKey) return;
  ({ n: next, p: previous, Escape: stop })[event.key]?.click();
});
unfollow();
