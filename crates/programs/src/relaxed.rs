//! The mathematics again, multiplying and adding in one instruction. It is a program of its own,
//! because a browser without relaxed SIMD refuses any module that holds such an instruction.

fn main() {
    pulp::wasm::enable_relaxed_simd();
    overtone_worker::serve_mathematics();
}
