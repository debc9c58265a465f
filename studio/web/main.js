import { startCharts } from "./charts.js";
import { startDropping } from "./dropping.js";
import { startFloor } from "./floor.js";
import { startForm } from "./form.js";
import { startGallery } from "./gallery.js";
import { connect } from "./link.js";
import { startNotices } from "./notices.js";
import { startResults } from "./results.js";
import { startStage } from "./stage.js";
import { startStudies } from "./studies.js";
import { startText } from "./text.js";
import { startToolbar } from "./toolbar.js";
import { startTools } from "./tools.js";
import { startTrust } from "./trust.js";
import { startViewBar } from "./viewbar.js";

// For a new case, the form is emptied before the tools select in it, and the view bar chooses the
// slice before the stage fits it.
startForm();
startViewBar();
startStage();
startTools();
startToolbar();
startResults();
startTrust();
startCharts();
startText();
startGallery();
startDropping();
startStudies();
startFloor();
startNotices();
connect();
