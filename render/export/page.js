const slides = [...document.querySelectorAll("article")];
const links = [...document.querySelectorAll("#contents a")];
const [back, place, next] = ["back", "place", "next"].map((id) => document.getElementById(id));
const number = (slide) => slide.id.replace("event-", "");
let shown = 0;

function show(index) {
  shown = Math.min(Math.max(index, 0), slides.length - 1);
  slides.forEach((slide, i) => (slide.hidden = i !== shown));
  links.forEach((link, i) => link.setAttribute("aria-current", i === shown));
  place.value = number(slides[shown]) === "0" ? "Start" : `${number(slides[shown])} of ${number(slides.at(-1))}`;
  back.disabled = shown === 0;
  next.disabled = shown === slides.length - 1;
  scrollTo(0, 0);
}

if (slides.length > 1) {
  document.querySelector("nav").hidden = false;
  back.onclick = () => show(shown - 1);
  next.onclick = () => show(shown + 1);
  links.forEach((link, i) => (link.onclick = () => (show(i), false)));
  addEventListener("keydown", (press) => {
    const step = { ArrowLeft: -1, ArrowRight: 1 }[press.key];
    if (step && !press.altKey && !press.metaKey) show(shown + step);
  });
  const named = (id) => slides.findIndex((slide) => slide.id === id);
  const linked = named(location.hash.slice(1));
  show(linked < 0 ? named(document.querySelector("main").dataset.first) : linked);
}
