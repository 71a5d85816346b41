//! Answers the benchmark's requests with the crate `lms-signature`.

mod counter;

use std::error::Error;
use std::hint::black_box;
use std::time::Instant;

use lms_signature::lms::{LmsSha256M32H10, Signature, SigningKey, VerifyingKey};
use lms_signature::ots::{LmsOtsSha256N32W4, LmsOtsSha256N32W8};
use signature::{RandomizedSignerMut, Verifier};

use counter::Counter;

type Outcome<T> = Result<T, Box<dyn Error>>;

fn from_hex(text: &str) -> Outcome<Vec<u8>> {
    let byte = |pair| Ok(u8::from_str_radix(std::str::from_utf8(pair)?, 16)?);
    text.as_bytes().chunks(2).map(byte).collect()
}

fn mean_since(start: Instant, count: usize) -> String {
    (start.elapsed().as_secs_f64() / count as f64).to_string()
}

/// A macro, since generic code would have to repeat the crate's bounds on array lengths.
macro_rules! peer {
    ($name:ident, $mode:ty) => {
        #[derive(Default)]
        struct $name {
            public_key: Option<VerifyingKey<$mode>>,
            samples: Vec<(Vec<u8>, Signature<$mode>)>,
            unused_key: Option<SigningKey<$mode>>,
            random: Counter,
        }

        impl Peer for $name {
            fn load(&mut self, public_key: &[u8]) -> Outcome<()> {
                self.public_key = Some(public_key.try_into().or(Err("malformed public key"))?);
                Ok(())
            }

            fn offer(&mut self, message: Vec<u8>, signature: &[u8]) -> Outcome<bool> {
                let signature = Signature::try_from(signature).or(Err("malformed signature"))?;
                let public_key = self.public_key.as_ref().ok_or("no public key")?;
                let valid = public_key.verify(&message, &signature).is_ok();
                if valid {
                    self.samples.push((message, signature));
                }
                Ok(valid)
            }

            fn keygen(&mut self) -> String {
                let start = Instant::now();
                let key = SigningKey::new(&mut self.random);
                black_box(key.public());
                let time = mean_since(start, 1);
                self.unused_key = Some(key);
                time
            }

            fn sign(&mut self) -> Outcome<String> {
                let unused = self.unused_key.take();
                let mut key = unused.unwrap_or_else(|| SigningKey::new(&mut self.random));
                let mut last = None;
                let start = Instant::now();
                for (message, _) in &self.samples {
                    let signature = key.try_sign_with_rng(&mut self.random, message)?;
                    last = Some((message, black_box(signature)));
                }
                let time = mean_since(start, self.samples.len());
                let (message, signature) = last.ok_or("no messages")?;
                key.public().verify(message, &signature)?;
                Ok(time)
            }

            fn verify(&self) -> Outcome<String> {
                let public_key = self.public_key.as_ref().ok_or("no public key")?;
                let start = Instant::now();
                for (message, signature) in &self.samples {
                    public_key.verify(message, signature)?;
                }
                Ok(mean_since(start, self.samples.len()))
            }
        }
    };
}

trait Peer {
    fn load(&mut self, public_key: &[u8]) -> Outcome<()>;
    fn offer(&mut self, message: Vec<u8>, signature: &[u8]) -> Outcome<bool>;
    fn keygen(&mut self) -> String;
    fn sign(&mut self) -> Outcome<String>;
    fn verify(&self) -> Outcome<String>;
}

peer!(W4, LmsSha256M32H10<LmsOtsSha256N32W4>);
peer!(W8, LmsSha256M32H10<LmsOtsSha256N32W8>);

fn answer(peer: &mut impl Peer, request: &str) -> Outcome<String> {
    match request.split(' ').collect::<Vec<_>>()[..] {
        ["key", public_key] => peer.load(&from_hex(public_key)?).map(|()| "ok".into()),
        ["offer", message, signature] => {
            let valid = peer.offer(from_hex(message)?, &from_hex(signature)?)?;
            Ok(if valid { "valid" } else { "invalid" }.into())
        }
        ["keygen"] => Ok(peer.keygen()),
        ["sign"] => peer.sign(),
        ["verify"] => peer.verify(),
        _ => Err("unknown request".into()),
    }
}

fn serve(mut peer: impl Peer) -> Outcome<()> {
    for request in std::io::stdin().lines() {
        println!("{}", answer(&mut peer, &request?)?);
    }
    Ok(())
}

fn main() -> Outcome<()> {
    match std::env::args().nth(1).as_deref() {
        Some("lms_sha256_m32_h10_w4") => serve(W4::default()),
        Some("lms_sha256_m32_h10_w8") => serve(W8::default()),
        _ => Err("unknown parameter set".into()),
    }
}
