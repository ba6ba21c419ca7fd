import { DomUtils, parseDocument } from "htmlparser2";

const document = parseDocument(
  "<!DOCTYPE html><title>a &lt; b</title><ul CLASS=list><li>café &euro;5<li><b>bold<br/></ul>",
);
console.log(DomUtils.getElementsByTagName("li", document).map(DomUtils.textContent), DomUtils.getOuterHTML(document));
