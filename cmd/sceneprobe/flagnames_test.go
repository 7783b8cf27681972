package main

import (
	"go/ast"
	"go/parser"
	"go/token"
	"io/fs"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"testing"
)

// A library's error names options and no flags, and each option that it names is printed as a flag.
func TestLibraryErrorsNameOptions(t *testing.T) {
	flag, option := regexp.MustCompile(`[ "]--[a-z]`), regexp.MustCompile(`(Options|Choices)\.[A-Z]|\w--[a-z]`)
	checked := 0
	err := filepath.WalkDir("../..", func(path string, entry fs.DirEntry, err error) error {
		if err == nil && slices.Contains([]string{".git", "bench", "cmd", "testdata"}, entry.Name()) && entry.IsDir() {
			return fs.SkipDir
		}
		if err != nil || filepath.Ext(path) != ".go" || strings.HasSuffix(path, "_test.go") {
			return err
		}
		file, err := parser.ParseFile(token.NewFileSet(), path, nil, parser.SkipObjectResolution)
		if err != nil {
			return err
		}
		for _, text := range errorTexts(file) {
			if checked++; flag.MatchString(text) || option.MatchString(flagNames.Replace(text)) {
				t.Errorf("%s: %s names a flag, or an option that flagNames lacks", path, text)
			}
		}
		return nil
	})
	if err != nil || checked == 0 {
		t.Fatal(checked, err)
	}
}

// errorTexts returns the literals within calls of Errorf and New.
func errorTexts(file *ast.File) (texts []string) {
	for n := range ast.Preorder(file) {
		call, ok := n.(*ast.CallExpr)
		if !ok {
			continue
		}
		if f, ok := call.Fun.(*ast.SelectorExpr); !ok || f.Sel.Name != "Errorf" && f.Sel.Name != "New" {
			continue
		}
		for inner := range ast.Preorder(call) {
			if literal, ok := inner.(*ast.BasicLit); ok {
				texts = append(texts, literal.Value)
			}
		}
	}
	return texts
}
