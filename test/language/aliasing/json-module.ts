import settings from "./data/settings.json" with { type: "json" };

settings.sizes.push(3);
console.log(settings, settings.name.length);
