;;; tensaku.el --- Check prose with tensaku, through Eglot  -*- lexical-binding: t -*-

;; Eglot takes the first mode that fits, so `text-mode', the parent of most, is last.
(let ((modes '(markdown-mode org-mode rst-mode latex-mode LaTeX-mode message-mode text-mode)))
  (with-eval-after-load 'eglot
    (add-to-list 'eglot-server-programs `(,modes "tensaku" "serve") t))
  ;; Only these modes: YAML, XML and others also derive from `text-mode'.
  (add-hook 'after-change-major-mode-hook
            (lambda () (when (memq major-mode (cons 'gfm-mode modes)) (eglot-ensure)))))

;; Emacs has no Markdown mode of its own. An installed one takes precedence.
(add-to-list 'auto-mode-alist '("\\.md\\'" . text-mode) t)

(defun tensaku--decode-path (path)
  "Return PATH with any raw bytes in it decoded as UTF-8."
  (decode-coding-string path 'utf-8))

;; Emacs 30's Eglot leaves a URI's path as bytes, and so shows no diagnostics
;; for a file whose path has Japanese in it.
(advice-add 'eglot-uri-to-path :filter-return #'tensaku--decode-path)
