import { startCharts } from "./charts.js";
import { startFloor } from "./floor.js";
import { startForm } from "./form.js";
import { startGallery } from "./gallery.js";
import { connect } from "./link.js";
import { startNotices } from "./notices.js";
import { startResults } from "./results.js";
import { startStage } from "./stage.js";
import { startText } from "./text.js";
import { startToolbar } from "./toolbar.js";
import { startTools } from "./tools.js";
import { startViewBar } from "./viewbar.js";

// The view bar chooses a new case's slice, which the stage then fits.
startViewBar();
startStage();
startTools();
startToolbar();
startResults();
startCharts();
startForm();
startText();
startGallery();
startFloor();
startNotices();
connect();
