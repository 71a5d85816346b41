// Answers the benchmark's requests with the module go-xmssmt.
package main

import (
	"bufio"
	"encoding/hex"
	"fmt"
	"log"
	"os"
	"runtime"
	"runtime/debug"
	"slices"
	"strings"
	"time"

	"github.com/bwesterb/go-xmssmt"
)

var names = map[string]string{
	"xmss_sha2_10_256":     "XMSS-SHA2_10_256",
	"xmss_shake256_10_256": "XMSS-SHAKE256_10_256",
}

type sample struct {
	message   []byte
	signature *xmssmt.Signature
}

type peer struct {
	context   *xmssmt.Context
	publicKey xmssmt.PublicKey
	samples   []sample
	unusedKey *xmssmt.PrivateKey
}

func check(err error) {
	if err != nil {
		log.Fatal(err)
	}
}

func must[T any](value T, err error) T {
	check(err)
	return value
}

// meanSeconds collects garbage first, since the collector is otherwise off.
func meanSeconds(count int, work func(i int)) float64 {
	runtime.GC()
	start := time.Now()
	for i := range count {
		work(i)
	}
	return time.Since(start).Seconds() / float64(count)
}

// tagged puts the module's own code for the parameters first, as its encodings have it.
func (p *peer) tagged(body []byte) []byte {
	params := p.context.Params()
	return slices.Concat(must(params.MarshalBinary()), body)
}

func (p *peer) load(publicKey []byte) string {
	const oidSize = 4
	check(p.publicKey.UnmarshalBinary(p.tagged(publicKey[oidSize:])))
	return "ok"
}

func (p *peer) offer(message, encoded []byte) string {
	signature := new(xmssmt.Signature)
	check(signature.UnmarshalBinary(p.tagged(encoded)))
	if valid, _ := p.publicKey.Verify(signature, message); !valid {
		return "invalid"
	}
	p.samples = append(p.samples, sample{message, signature})
	return "valid"
}

func (p *peer) keygen() float64 {
	seed := make([]byte, p.context.Params().N)
	return meanSeconds(1, func(int) {
		key, _, err := p.context.DeriveInto(new(memory), seed, seed, seed)
		p.unusedKey = must(key, err)
	})
}

func (p *peer) sign() float64 {
	if p.unusedKey == nil {
		p.keygen()
	}
	key := p.unusedKey
	p.unusedKey = nil
	// The module refuses to sign with a key's last leaf.
	count := len(p.samples) - 1
	check(key.BorrowExactly(uint32(count)))
	var last sample
	seconds := meanSeconds(count, func(i int) {
		message := p.samples[i].message
		last = sample{message, must(key.Sign(message))}
	})
	mustVerify(key.PublicKey(), last)
	return seconds
}

func mustVerify(publicKey *xmssmt.PublicKey, s sample) {
	if !must(publicKey.Verify(s.signature, s.message)) {
		log.Fatal("a signature did not verify")
	}
}

func (p *peer) answer(words []string) any {
	argument := func(i int) []byte { return must(hex.DecodeString(words[i])) }
	switch words[0] {
	case "key":
		return p.load(argument(1))
	case "offer":
		return p.offer(argument(1), argument(2))
	case "keygen":
		return p.keygen()
	case "sign":
		return p.sign()
	case "verify":
		return meanSeconds(len(p.samples), func(i int) { mustVerify(&p.publicKey, p.samples[i]) })
	}
	log.Fatal("unknown request")
	return nil
}

func main() {
	if len(os.Args) != 2 || names[os.Args[1]] == "" {
		log.Fatal("unknown parameter set")
	}
	runtime.GOMAXPROCS(1)
	debug.SetGCPercent(-1)
	p := peer{context: must(xmssmt.NewContextFromName2(names[os.Args[1]]))}
	p.context.Threads = 1
	requests := bufio.NewScanner(os.Stdin)
	for requests.Scan() {
		fmt.Println(p.answer(strings.Split(requests.Text(), " ")))
	}
	check(requests.Err())
}
