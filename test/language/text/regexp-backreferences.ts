console.log(/(['"]).*?\1/.exec(`say "it's" ok`)?.[0], /(?<c>.)\k<c>/i.exec("abBc")?.index, /\1(a)/.test("a"));
