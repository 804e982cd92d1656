/** The end-to-end tests, in one process so that they share one browser. */

import "./play";
import "./drag";
import "./opening";
import "./proofs";
import "./practice";
import "./review";
import "./history";
import "./editor";
import "./focus";
import "./phone";
import "./checks";
import "./chomp";
import "./hosting";
