// In the page itself, so that it runs when nothing else has come. A module that failed loads only with a new page.
addEventListener(
  "error",
  ({ target }) => {
    if (
      !(target instanceof Element) ||
      !target.matches("script[type=module], link[rel=stylesheet]")
    )
      return;
    const note = Object.assign(document.createElement("p"), {
      className: "warning",
      id: "cut",
      role: "alert",
    });
    note.textContent =
      "The connection was lost while this page was loading. It will go on when that is back.";
    const again = () =>
      fetch(target.getAttribute("src") ?? target.getAttribute("href") ?? "").then(
        () => location.reload(),
        () => setTimeout(again, 1000),
      );
    setTimeout(() => {
      if (document.getElementById("cut")) return;
      document.body.prepend(note);
      setTimeout(again, 1000);
    }, 50);
  },
  true,
);
