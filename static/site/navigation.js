// The site works without this. It makes htmx's failures visible, which by default they are not.
document.documentElement.classList.add("scripted");

Object.assign(htmx.config, {
  // Back asks the server again, since a result may have been corrected meanwhile.
  historyCacheSize: 0,
  historyRestoreAsHxRequest: false,
  refreshOnHistoryMiss: true,
  // The Content-Security-Policy allows neither.
  includeIndicatorStyles: false,
  allowEval: false,
  defaultSettleDelay: 0,
  timeout: 20000,
});

const trouble = document.getElementById("trouble");

document.addEventListener("htmx:beforeSwap", ({ detail }) => {
  // Our own error pages are fit to show. A proxy's are not, and the wall keeps its last table.
  const ours = detail.xhr.getResponseHeader("HX-Retarget");
  if (detail.isError && ours && !detail.requestConfig.elt.hasAttribute("data-polls")) {
    detail.shouldSwap = true;
    detail.isError = false;
  }
});

for (const failure of ["htmx:responseError", "htmx:sendError", "htmx:timeout"]) {
  document.addEventListener(failure, () => (trouble.hidden = false));
}

document.addEventListener("htmx:afterSwap", () => {
  trouble.hidden = true;
  // The link that had the focus is gone, and a screen reader would be left nowhere.
  if (document.activeElement === document.body) {
    document.getElementById("main")?.focus({ preventScroll: true });
  }
});
