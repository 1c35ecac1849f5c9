// The workshop's half of the page. The game holds the project, saves it, compiles it and previews it; this shows it.

import { openChannel } from "./channel.js";
import { make } from "./dom.js";
import files from "./styles/files.css";
import frame from "./styles/frame.css";
import overlays from "./styles/overlays.css";
import touch from "./styles/touch.css";
import { createWorkbench } from "./workbench.js";

/** @import { FromGame } from "./messages.js" */
/** @import { Page } from "../panel.js" */

/** @param {Page} page */
export function mount(page) {
  document.head.append(make("style", {}, frame, files, overlays, touch));
  const channel = openChannel(page.send);
  /** @type {ReturnType<typeof createWorkbench> | undefined} */
  let workbench;
  /** @param {string} fragment */
  const setAddress = (fragment) => location.hash !== fragment && history.replaceState(null, "", location.pathname + location.search + fragment);

  page.onMessage((/** @type {FromGame} */ message) => {
    switch (message.kind) {
      case "show":
        workbench ??= createWorkbench(page, channel.ask, message);
        return page.showPanel(true);
      case "hide":
        setAddress("");
        return page.showPanel(false);
      case "files":
        return workbench?.list(message, channel.follow(message.opened));
      case "state":
        setAddress(`#${message.address}`);
        return workbench?.update(message);
      case "reveal":
        return workbench?.reveal(message.place);
      case "answer":
        return channel.settle(message);
    }
  });
}
