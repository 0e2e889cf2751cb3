// Installs the offline copy once the page has loaded, and offers an update when one is waiting.

const workers = navigator.serviceWorker;

function element(tag, properties, ...children) {
  const made = Object.assign(document.createElement(tag), properties);
  made.append(...children);
  return made;
}

function offer(registration) {
  const text = element("span", {}, "A new version of Overtone is ready.");
  const update = () => {
    // The page objects to this event while it holds work that is not saved.
    if (!dispatchEvent(new Event("beforeunload", { cancelable: true }))) {
      text.textContent = "Save your work to a file first, then update.";
    } else if (registration.waiting) {
      workers.oncontrollerchange = () => location.reload();
      registration.waiting.postMessage("take over");
    } else {
      location.reload();
    }
  };
  workers.onmessage = () => {
    text.textContent = "Close Overtone's other tabs first, then update.";
  };
  const buttons = [
    element("button", { onclick: update }, "Update"),
    element("button", { onclick: () => toasts.remove() }, "Later"),
  ];
  const toast = element("div", { className: "toast", role: "status" }, text, ...buttons);
  const toasts = element("div", { className: "toasts", id: "update" }, toast);
  document.getElementById("update")?.remove();
  document.body.append(toasts);
}

async function install() {
  const registration = await workers.register("service-worker.js");
  const look = () => registration.waiting && workers.controller && offer(registration);
  const watch = () => registration.installing?.addEventListener("statechange", look);
  registration.onupdatefound = watch;
  watch();
  look();
  // An installed app is granted this without a prompt. Its records then outlast a full disk.
  if (matchMedia("(display-mode: standalone)").matches) await navigator.storage.persist();
}

// Without HTTPS, or with storage blocked, the page simply needs the network.
addEventListener("load", () => setTimeout(() => install().catch(() => {}), 1000));
