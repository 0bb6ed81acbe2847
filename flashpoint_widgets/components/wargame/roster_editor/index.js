import { rosterEditor } from "./editor.js";

export default rosterEditor;
