// Keeps the visitor's place. Back loads a page afresh, so the browser can't do it.
history.scrollRestoration = "manual";

// Where a browser can't tell two visits to one address apart, they share a place.
const presentEntry = () => window.navigation?.currentEntry?.key ?? location.href;
let entryOnShow = presentEntry();

function showTarget() {
  document.getElementById(location.hash.slice(1))?.scrollIntoView();
}

// In a club with many games, the chosen one may be out of sight in its row.
function showChosenGame() {
  const tab = document.querySelector(".ladders [aria-current]");
  if (tab) tab.parentElement.scrollLeft = tab.offsetLeft - tab.parentElement.offsetLeft - 24;
}

function rememberPlace() {
  sessionStorage.setItem(entryOnShow, scrollY);
}

document.addEventListener("htmx:beforeHistoryUpdate", rememberPlace);
window.addEventListener("pagehide", rememberPlace);

window.addEventListener("popstate", ({ state }) => {
  // htmx reloads its own entries. Any other is a jump within this page.
  if (state?.htmx) return;
  rememberPlace();
  entryOnShow = presentEntry();
  const place = sessionStorage.getItem(entryOnShow);
  if (place) scrollTo(0, place);
  else showTarget();
});

document.addEventListener("htmx:afterSettle", ({ detail }) => {
  entryOnShow = presentEntry();
  showChosenGame();
  // htmx scrolls to the top just after this.
  if (detail.requestConfig.elt.hash) setTimeout(showTarget);
});

showChosenGame();
if (performance.getEntriesByType("navigation")[0]?.type !== "navigate") {
  const place = sessionStorage.getItem(entryOnShow);
  scrollTo(0, place);
  document.fonts.ready.then(() => scrollTo(0, place));
}
