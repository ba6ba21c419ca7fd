import { XMLBuilder, XMLParser } from "fast-xml-parser";

const value = new XMLParser({ ignoreAttributes: false }).parse(
  '<list kind="a"><item>1</item><item>x &amp; y</item><![CDATA[raw]]></list>',
);
console.log(JSON.stringify(value), new XMLBuilder({ ignoreAttributes: false, format: true }).build(value));
