/** The end-to-end tests, in one process so that they share one browser. */

import "./play";
import "./checks";
import "./chomp";
import "./hosting";
