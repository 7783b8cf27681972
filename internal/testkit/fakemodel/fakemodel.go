// Package fakemodel is a subprocess for the runner's tests and benchmark. It answers with a
// question's last word, and misbehaves on request.
package fakemodel

import (
	"bufio"
	"encoding/json"
	"flag"
	"fmt"
	"os"
	"slices"
	"strings"
	"time"
)

type request struct {
	ID, Question string
	Remaining    int
}

type fake struct {
	crash, hang, fail, log string
	gather, noisy          bool
	load, pause            time.Duration
	lives                  int
}

// Main serves standard input until it ends.
func Main(args []string) {
	var f fake
	flags := flag.NewFlagSet("fakemodel", flag.ExitOnError)
	flags.StringVar(&f.crash, "crash", "", "exit at the request with this id")
	flags.StringVar(&f.hang, "hang", "", "hang at the request with this id")
	flags.StringVar(&f.fail, "fail", "", "reply with an error to the request with this id")
	flags.StringVar(&f.log, "log", "", "append the requests to this file")
	flags.BoolVar(&f.gather, "gather", false, "read a whole batch, and answer it backwards")
	flags.BoolVar(&f.noisy, "noisy", false, "print other things between the replies")
	flags.DurationVar(&f.load, "load", 0, "the time to start")
	flags.DurationVar(&f.pause, "pause", 0, "the time for each request")
	flags.IntVar(&f.lives, "lives", -1, "exit after this many replies")
	_ = flags.Parse(args) // exits on an error
	time.Sleep(f.load)
	var batch []request
	for lines := bufio.NewScanner(os.Stdin); lines.Scan(); {
		var r request
		if json.Unmarshal(lines.Bytes(), &r) != nil {
			os.Exit(2)
		}
		f.note(lines.Text())
		if batch = append(batch, r); f.gather && r.Remaining > 0 {
			continue
		}
		if slices.ContainsFunc(batch, func(r request) bool { return r.ID == f.crash }) {
			os.Exit(3)
		}
		for _, r := range slices.Backward(batch) {
			f.reply(r)
		}
		batch = batch[:0]
	}
	f.note("end of input")
}

func (f *fake) reply(r request) {
	if f.lives--; f.lives == -1 {
		os.Exit(4)
	}
	if r.ID == f.hang {
		time.Sleep(time.Minute)
	}
	time.Sleep(f.pause)
	if f.noisy {
		fmt.Printf("{\"loss\": 0.1}\n{\"id\": %q, \"status\": \"working\"}\n\r 50%%|##  | {'step': 1}", r.ID)
	}
	reply := map[string]string{"id": r.ID, "answer": r.Question[strings.LastIndex(r.Question, " ")+1:]}
	if r.ID == f.fail {
		reply = map[string]string{"id": r.ID, "error": "out of memory"}
	}
	_ = json.NewEncoder(os.Stdout).Encode(reply) // the runner may have gone
}

func (f *fake) note(line string) {
	if f.log == "" {
		return
	}
	if file, err := os.OpenFile(f.log, os.O_WRONLY|os.O_CREATE|os.O_APPEND, 0o666); err == nil {
		fmt.Fprintln(file, line)
		file.Close()
	}
}
