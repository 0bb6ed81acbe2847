import { keepOffline } from "../../../publish/assets/offline.js";
import { wireChapter, wireSite } from "../../../publish/assets/site.js";
import { readdressLinks } from "./navigation.js";
import { showReadingOnly } from "./reading_only.js";

wireSite();
readdressLinks();
wireChapter(new AbortController().signal);
showReadingOnly("unpublished");
keepOffline();
