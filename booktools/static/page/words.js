/* exported say, JAPANESE */
// The words of the page's controls. A page on disk can load no module, so these are classic scripts.

/** @type {Record<string, string>} */
const JAPANESE = {
  "Run": "実行",
  "Stop": "停止",
  "Reset": "リセット",
  "Edit": "編集",
  "Undo": "元に戻す",
  "Imports": "インポート文",
  "Python code. Shift+Enter runs it. Escape, then Tab, leaves it.": "Python のコード。Shift+Enter で実行する。Escape に続けて Tab を押すと外に出る。",
  "Shift+Enter runs the cell.": "Shift+Enter で実行できる。",
  "To have it checked, end the cell with check(…), not indented.": "採点するには、セルの最後の行に字下げせず check(…) と書く。",
  "A cell above has changed since this one ran.": "このセルを実行した後で、上のセルが変更された。",
  "Starting Python…": "Python を起動している…",
  "Waiting…": "順番を待っている…",
  "Running…": "実行している…",
  "Running a cell above that this one needs…": "このセルに必要な、上のセルを実行している…",
  "Done.": "実行した。",
  "Stopped.": "停止した。",
  "The cell failed.": "エラーになった。",
  "This cell needs a cell above, which failed.": "このセルに必要な上のセルが、エラーになった。",
  "Show it": "そのセルへ",
  "Python could not go on: {}": "Python を続行できなかった：{}",
  "{} could not be loaded. Copy the book's whole folder.": "{} を読み込めなかった。本のフォルダー全体をコピーすること。",
  "Line {}": "{} 行目",
  "[The output is cut off here.]": "［これ以降の出力は省略した］",
  "The output below is from other code. Run the cell to renew it.": "下の出力は編集前のコードのものである。実行すると更新される。",
  "The book has changed this cell since you edited it. Reset shows the new version.": "編集した後で、本のこのセルが改訂された。リセットすると新しい版になる。",
  "This is the book's code again.": "本のコードに戻した。",
  "This cell draws with matplotlib, so it runs only in the notebook.": "このセルは matplotlib で図を描くので、ノートブックでのみ実行できる。",
  "The page has only NumPy and linbook, without figures. The notebook can do more.": "ページ内で使えるのは NumPy と linbook（図を除く）だけである。ほかの機能はノートブックで使える。",
  "The code on this page needs {}, so it runs only in the notebook.": "このページのコードには {} が必要なので、ノートブックでのみ実行できる。",
  "Download notebook": "ノートブックをダウンロード",
  "Exercise {} is done": "問題 {} は完了",
  "Done": "完了",
  "Check": "答え合わせ",
  "correct": "正解",
  "not yet": "不正解",
  "write a number, such as 1.75 or 7/4": "1.75 や 7/4 のような数を入力する",
  "{} of {} exercises done": "完了した問題：{}／{}",
  "Your work": "学習の記録",
  "Edits, answers and ticks are kept in this browser. Export them to keep a copy, or to move them.": "編集したコード、解答、完了の印は、このブラウザに保存される。控えを残すときや別の環境に移すときは、書き出すとよい。",
  "Export work": "記録を書き出す",
  "Import work": "記録を読み込む",
  "Items imported: {}.": "{} 件を読み込んだ。",
  "Nothing was imported: {}": "何も読み込まなかった：{}",
  "this is not a file of work exported from the book.": "この本から書き出した記録のファイルではない。",
  "the file is from a newer release of the book.": "より新しい版の本で書き出したファイルである。",
  "This browser will not store your work. Export it before you leave the page.": "このブラウザには記録を保存できない。ページを離れる前に書き出すこと。",
  "Your edit of a cell that this page no longer has": "このページからなくなったセルへの編集",
  "Discard": "破棄する",
  "Licences of Python and the editor": "Python とエディターのライセンス",
};

/**
 * The text in the page's language, with each {} filled in turn.
 * @param {string} english
 * @param {(string | number)[]} values
 */
function say(english, ...values) {
  const text = document.documentElement.lang === "ja" ? JAPANESE[english] : english;
  return text.replaceAll("{}", () => String(values.shift()));
}
