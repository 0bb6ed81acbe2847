import { play } from "../../../components/wargame/battle_table/scripts/play.js";
import { widget } from "../../../ui/scripts/widget.js";
import { openRoom } from "./page.js";

openRoom(
  widget((view, ui) => {
    ui.local.data = view.data;
    return play(view, ui);
  }),
);
