// sphinx-copybutton has no Japanese and reads no catalogue. These names are its script's globals.
messages.ja = {
  copy: "コピー",
  copy_to_clipboard: "クリップボードにコピー",
  copy_success: "コピー完了",
  copy_failure: "コピー失敗",
};
iconCopy = iconCopy.replace(messages[locale].copy_to_clipboard, messages.ja.copy_to_clipboard);
iconCheck = iconCheck.replace(messages[locale].copy_success, messages.ja.copy_success);
locale = "ja";
