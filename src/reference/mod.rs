//! Writes the reference, the permission matrix and the types in `docs/` from the tables that the gate itself uses.
//! The tests fail when a file is out of date. `UPDATE_EXPECT=1 cargo test reference` writes them again.

mod declarations;
mod markdown;
mod matrix;
mod page;
mod signature;

use expect_test::expect_file;

#[test]
fn the_permission_matrix_is_current() {
    expect_file!["../../docs/permission-matrix.md"].assert_eq(&matrix::write());
}

#[test]
fn the_reference_is_current() {
    expect_file!["../../docs/reference.md"].assert_eq(&page::write());
}

#[test]
fn the_types_are_current() {
    expect_file!["../../docs/gatehouse.d.ts"].assert_eq(&declarations::write());
}
