/** The end-to-end tests, in one process so that they share one browser. */

import "./play";
import "./opening";
import "./history";
import "./editor";
import "./focus";
import "./phone";
import "./checks";
import "./chomp";
import "./hosting";
