import Handlebars from "handlebars";

console.log(Handlebars.compile("{{#each items}}<{{name}}>{{/each}}")({ items: [{ name: "a&b" }, { name: "c" }] }));
