// Sphinx's search calls this to split a query. It must agree with booktools/search.py.
var splitQuery = (query) =>
  [...query.matchAll(/([ぁ-ヺー一-鿿々]+)|[A-Za-z0-9_À-ɏ]+/g)].flatMap(([text, japanese]) =>
    japanese && text.length > 1 ? [...text].slice(1).map((second, k) => `${text[k]}${second}_`) : [text],
  );

// Sphinx's Japanese catalogue leaves these messages untranslated.
document.addEventListener("DOMContentLoaded", () => {
  const message = "Search finished, found ${resultCount} page(s) matching the search query.";
  Documentation.TRANSLATIONS[message] = "${resultCount} 件見つかった。";
  Documentation.TRANSLATIONS[", in "] = "、掲載ページ：";
});
