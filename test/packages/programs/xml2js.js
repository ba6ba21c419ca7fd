import xml2js from "xml2js";

const value = await xml2js.parseStringPromise('<list kind="a"><item>1</item><item>x &amp; y</item></list>');
console.log(JSON.stringify(value), new xml2js.Builder().buildObject(value));
