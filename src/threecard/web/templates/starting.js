// This is in the page itself, so that it runs when nothing else has come. A browser does not try a
// failed module again, so the page is reloaded, but only once the network is known to be back.
{
  const RETRY_MS = 1000;
  let failed = false;

  // The browser's cache must not answer, or the reload would land on the browser's error page.
  const fetchAfresh = (address) => fetch(address, { cache: "no-store" });

  async function reloadWhenBack(file) {
    try {
      await (await fetchAfresh(file)).blob();
      const page = await fetchAfresh(location.href);
      if (page.ok) return location.reload();
    } catch {
      // The network is still down.
    }
    setTimeout(reloadWhenBack, RETRY_MS, file);
  }

  function warn() {
    const note = document.createElement("p");
    note.id = "cut";
    note.className = "warning";
    note.setAttribute("role", "alert");
    note.textContent =
      "The connection was lost while this page was loading. It will go on when that is back.";
    document.body.prepend(note);
  }

  function onError({ target }) {
    if (failed || !target.matches?.("script[type=module], link[rel=stylesheet]")) return;
    failed = true;
    if (document.body) warn();
    else addEventListener("DOMContentLoaded", warn);
    setTimeout(reloadWhenBack, RETRY_MS, target.src ?? target.href);
  }

  addEventListener("error", onError, true);
}
