package main

import (
	"maps"
	"slices"

	"github.com/bwesterb/go-xmssmt"
)

// memory is a private key container that does no I/O.
type memory struct {
	params *xmssmt.Params
	key    []byte
	next   xmssmt.SignatureSeqNo
	trees  map[xmssmt.SubTreeAddress][]byte
}

func (m *memory) Reset(key []byte, params xmssmt.Params) xmssmt.Error {
	*m = memory{params: &params, key: key}
	return m.ResetCache()
}

func (m *memory) ResetCache() xmssmt.Error {
	m.trees = map[xmssmt.SubTreeAddress][]byte{}
	return nil
}

func (m *memory) GetSubTree(address xmssmt.SubTreeAddress) ([]byte, bool, xmssmt.Error) {
	existed := m.HasSubTree(address)
	if !existed {
		m.trees[address] = make([]byte, m.params.CachedSubTreeSize())
	}
	return m.trees[address], existed, nil
}

func (m *memory) HasSubTree(address xmssmt.SubTreeAddress) bool {
	return m.trees[address] != nil
}

func (m *memory) DropSubTree(address xmssmt.SubTreeAddress) xmssmt.Error {
	delete(m.trees, address)
	return nil
}

func (m *memory) ListSubTrees() ([]xmssmt.SubTreeAddress, xmssmt.Error) {
	return slices.Collect(maps.Keys(m.trees)), nil
}

func (m *memory) BorrowSeqNos(amount uint32) (xmssmt.SignatureSeqNo, xmssmt.Error) {
	first := m.next
	m.next += xmssmt.SignatureSeqNo(amount)
	return first, nil
}

func (m *memory) SetSeqNo(next xmssmt.SignatureSeqNo) xmssmt.Error {
	m.next = next
	return nil
}

func (m *memory) GetSeqNo() (xmssmt.SignatureSeqNo, uint32, xmssmt.Error) { return m.next, 0, nil }
func (m *memory) GetPrivateKey() ([]byte, xmssmt.Error)                   { return m.key, nil }
func (m *memory) Initialized() *xmssmt.Params                             { return m.params }
func (m *memory) CacheInitialized() bool                                  { return m.trees != nil }
func (m *memory) Close() xmssmt.Error                                     { return nil }
