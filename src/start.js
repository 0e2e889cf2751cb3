import start from "./overtone-app.js";

start();
