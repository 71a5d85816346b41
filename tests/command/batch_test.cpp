// The inputs and outputs of `hbs sign`.

#include <algorithm>
#include <string>

#include "support/desk.hpp"

namespace test::batch_test {
namespace {

const char* const many = "--params lms_sha256_m32_h10_w4";

std::string files(unsigned count) {
  return "for i in $(seq -w " + std::to_string(count) + "); do echo $i > f$i; done; ";
}

}  // namespace

TEST_CASE("a file that is rewritten while sign waits is signed as one whole version") {
  const desk d;
  d.folder.write("big", seeded(1).bytes(300000));
  d.folder.write("new", seeded(2).bytes(300000));
  d.succeeds("exec 9<key; flock -s 9; hbs sign key big 9<&- & " + until_queued("key") +
             "cat new > big; flock -u 9; wait $! && hbs verify key.pub new big.sig");
}

TEST_CASE("a batch is read only after its wait for the key") {
  const desk d;
  d.succeeds("echo old > a; echo other > b; exec 9<key; flock -s 9; hbs sign key a b 9<&- & " +
             until_queued("key") +
             "echo new > a; flock -u 9; wait $! && hbs verify key.pub --all a b");
}

TEST_CASE("a batch needs few descriptors") {
  const desk d(many);
  d.succeeds(
      "for i in $(seq -w 0 39); do echo $i > f$i; done; "
      "(ulimit -n $((14 + $(nproc))) && hbs sign key f[0-9]*) && hbs verify key.pub --all f??");
}

TEST_CASE("a file that changes while it is read gets no signature") {
  const desk d;
  for (const std::string line : {"hbs sign key big", "hbs sign key - -o big.sig < big"}) {
    d.folder.write("big", blob(600000));
    d.ends(2, with("REWRITE=big") + line, "changed while it was being read");
    CHECK(!d.folder.has("big.sig"));
  }
}

TEST_CASE("files that are read side by side get their indexes and their lines in order") {
  const desk d(many);
  d.succeeds(
      "for i in $(seq -w 0 39); do head -c $((1 + 1$i % 3 * 200000)) /dev/urandom > f$i; done; "
      "hbs sign key f?? > said && hbs verify key.pub --all f?? > checked && "
      "for i in $(seq 0 39); do printf 'f%02d.sig: index %d, %d left\\n' $i $i $((1023 - i)); done "
      "| cmp - said && ls f?? | sed 's/$/: valid/' | cmp - checked");
}

TEST_CASE("a file that changes stops a batch there, whatever was read beside it") {
  const desk d;
  d.folder.write("f4", blob(600000));
  d.ends(2, "touch f1 f2 f3 f5 f6; " + with("REWRITE=f4") + "hbs sign key f?",
         "stopped at f4, after 3 of 6 files");
  d.succeeds("test \"$(echo *.sig)\" = 'f1.sig f2.sig f3.sig' && hbs verify key.pub --all *.sig");
}

TEST_CASE("outputs are compared by identity before an index is spent") {
  const desk d;
  d.succeeds("echo b > b; ln -s b.sig a.sig; hbs pubkey key --format der -o elsewhere");
  d.refuses(2, "hbs sign key a b", "the same file as");
  d.refuses(2, "hbs sign key b a", "the same file as");
  d.succeeds("echo old > b.sig");
  d.refuses(2, "hbs sign key a b", "the same file as");
  d.succeeds("rm a.sig");
  for (const std::string target : {"key.pub", "a"}) {
    for (const std::string redirection :
         {"-o - >> ", "-o /dev/stdout >> ", "-o /dev/fd/7 7>> ", ">> "}) {
      d.refuses(2, "hbs sign key a " + redirection + target, "will not overwrite");
    }
  }
  d.refuses(2, "hbs sign key - -o - < a >> a", "a file to sign");
  d.refuses(2, "hbs sign key - -o x < key.cache", "signing changes it");
  d.refuses(2, "hbs sign key state/hbs/* -o x", "signing changes it");
  d.refuses(2, "hbs sign key a -o elsewhere", "it is a public key");
  d.refuses(2, "hbs sign key a -o - >> elsewhere", "it is a public key");
  d.ends(2, "rm key.cache; hbs sign key a -o key.cache", "belongs to the key");
  d.succeeds("hbs sign key a -o - > a.sig && hbs verify key.pub a");
  CHECK(d.index_in("a.sig") == 0);
}

TEST_CASE("outputs that are hard links of each other each get their own signature") {
  desk().succeeds(
      "echo b > b; echo old > a.sig; ln a.sig b.sig; hbs sign key a b && hbs verify key.pub a && "
      "hbs verify key.pub b");
}

TEST_CASE("an output that also takes standard error works until a warning spoils it") {
  const desk d;
  const std::string line =
      "hbs sign key a -o - > both 2>&1; code=$?; grep -a spoiled both; exit $code";
  d.succeeds("hbs sign key a -o - > both 2>&1 && hbs verify key.pub a both");
  d.ends(2, "chmod 644 key; " + line, "a warning has spoiled it");
  CHECK(d.next_of("key") == 1);
  // This warning, that the key runs low, comes only with the signature.
  d.ends(2, "chmod 600 key; hbs advance key --to 30; " + line, "a warning has spoiled it");
}

TEST_CASE("a stream that cannot work costs a batch no index") {
  const desk d;
  d.succeeds("echo b > b; echo c > c; ln -s /dev/full c.sig; mkfifo -m 0 pipe");
  d.refuses(2, "bash -c 'hbs sign key a <(echo x) b'", ".sig");
  d.refuses(2, "hbs sign key a /dev/fd/99 b", "/dev/fd/99");
  d.refuses(2, "hbs sign key a c b", "No space");
  d.refuses(2, as_user() + "hbs sign key a pipe b", "Permission denied");
}

TEST_CASE("named pipes in a batch are opened in their turn") {
  const desk d;
  d.folder.write("big", seeded().bytes(400000));
  d.succeeds(
      "mkfifo p q; (cat big > p; cat a > q) & timeout 60 hbs sign key p q && "
      "hbs verify key.pub big p.sig && hbs verify key.pub a q.sig");
}

TEST_CASE("a batch that its file system has no room for costs no index") {
  const desk d(many);
  const std::string on_small_disk = "unshare -rm sh -c 'mount -t tmpfs -o size=400k none small && ";
  if (d.run("mkdir small; " + on_small_disk + "true'").status != 0) {
    skip("this user cannot mount a small file system");
    return;
  }
  d.ends(2, on_small_disk + "cd small && touch $(seq 1000) && hbs sign ../key *'",
         "has room for 100");
  CHECK(d.next_of("key") == 0);
  d.succeeds(on_small_disk + "cd small && touch $(seq 100) && hbs sign ../key *'", "index 99,");
}

TEST_CASE("a batch that stops loses no more indexes than it has used, or sixteen") {
  for (const unsigned written : {1U, 16U, 17U, 64U, 100U}) {
    const desk d(many);
    // The pipe holds the run up, until the file after it has been taken away.
    const std::string next = "f" + std::to_string(1000 + written).substr(1);
    d.ends(2,
           files(900) + "rm " + next + "; mkfifo " + next + "; echo > " + next + "x; (exec 3> " +
               next + "; rm " + next + "x) & hbs sign key f*",
           "after " + std::to_string(written) + " of 901 files");
    CHECK(d.next_of("key") - written <= std::max(16U, written));
  }
}

TEST_CASE("a long batch shows its progress on a terminal") {
  const desk d;
  if (d.run("command -v script").status != 0) {
    skip("there is no `script` to make a terminal");
    return;
  }
  d.succeeds(
      "mkfifo p; echo > z; (exec 3> p; sleep 0.5) & script -qec 'hbs sign key a p z > log' "
      "/dev/null",
      "Signing: 66%");
}

TEST_CASE("a cache that is cut short under a running signer costs no index") {
  const desk d("--params lms_sha256_m32_h15_w1");
  d.succeeds("mkfifo p; echo > z; (exec 3> p; : > key.cache) & hbs sign key a p z", "is rebuilt");
  d.succeeds("hbs verify key.pub z && hbs sign key a", "index 3,");
}

TEST_CASE("the first signature of a part of several levels gets no warning") {
  for (const std::string set :
       {"lms_sha256_m32_h5_w2,lms_sha256_m32_h5_w2", "xmssmt_sha2_20_4_256"}) {
    const desk d("--params " + set);
    d.succeeds("hbs split key part --count 500; hbs split key other --count 100; " + files(40));
    const finished ran = d.run("hbs sign part a && hbs sign part f* && hbs verify key.pub a");
    CHECK((ran.status == 0 && ran.err.empty()));
    d.folder.write("other.cache", to_blob(view(d.folder.read("other.cache")).first(8)) +
                                      blob(d.folder.read("other.cache").size() - 8));
    d.succeeds("hbs sign other a", "is rebuilt");
  }
}

}  // namespace test::batch_test
