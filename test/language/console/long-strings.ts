console.log({ text: `${"line of text ".repeat(4)}\n`.repeat(3) }, ["short\nlines"]);
