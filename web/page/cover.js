// What covers the page while the app loads, or when it cannot run.

const element = (id) => document.getElementById(id);

/** @param {number} share From 0 to 1. */
export function showProgress(share) {
  element("message").textContent = "Loading";
  element("progress").value = share;
}

/** @param {string} message @param {string} [detail] */
export function showFailure(message, detail = "") {
  element("cover").hidden = false;
  element("progress").hidden = true;
  element("message").textContent = message;
  element("detail").textContent = detail;
}

export function uncover() {
  element("cover").hidden = true;
}
