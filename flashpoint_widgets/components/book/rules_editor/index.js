import { editor } from "./editor.js";

export default editor;
