//! Compiles an op's format into its `OpSyntax`.

use proc_macro2::TokenStream;
use quote::quote;

use crate::decl::Decl;

pub fn expand(decl: &Decl) -> syn::Result<TokenStream> {
    let _ = &decl.format;
    Ok(quote!(::kopt_ir::text::OpSyntax::Generic))
}
