//! The integration tests, as one program. They use the public API, and run both programs.
#![expect(clippy::unwrap_used, reason = "a helper that panics fails its test")]

mod api;
mod collection;
mod common;
mod conformance;
mod console;
mod data;
mod examples;
mod files;
mod find;
mod fuse;
mod golly;
mod interruptions;
mod layers;
mod library;
mod models;
mod own_rules;
mod package;
mod pages;
mod places;
mod reading;
mod results;
mod sand;
mod scenarios;
mod search;
mod share;
mod sweep;
mod window;
mod world;

#[expect(dead_code, reason = "only its `main` is left unused")]
#[path = "../examples/honeycomb.rs"]
mod honeycomb;
#[expect(dead_code, reason = "only its `main` is left unused")]
#[path = "../examples/voters.rs"]
mod voters;

#[expect(dead_code, reason = "only its `main` is left unused")]
#[path = "../examples/experiments.rs"]
mod experiments;
