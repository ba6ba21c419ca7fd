console.log("a,b,,c".split(","), "a,b,c".split(",", 2), "".split(","), "".split(""), "a--b".split("--"));
