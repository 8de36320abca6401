// All the tests, which share one browser.

import "./playing.js";
import "./dropping.js";
import "./games.js";
import "./keeping.js";
import "./reaching.js";
import "./windows.js";
