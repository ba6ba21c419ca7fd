console.log(Object.assign([1, 2], { extra: true }), new Array(5), [undefined, , , 1]);
