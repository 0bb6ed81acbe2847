import { widget } from "../../../ui/scripts/widget.js";
import { forces } from "./forces.js";
import { game } from "./game.js";

export default widget((view, ui) => (view.data.stage === "forces" ? forces : game)(view, ui));
