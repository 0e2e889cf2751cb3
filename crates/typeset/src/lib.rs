//! Formulas are written in TeX and shown as MathML. The compiler converts them, so a mistake in
//! one stops the build, and the page carries no converter.

use litrs::StringLit;
use math_core::{LatexToMathML, MathCoreConfig, MathDisplay};
use proc_macro::{Literal, TokenStream, TokenTree};

/// Takes a string literal of HTML, and gives it with each `$inline$` and `$$displayed$$` formula
/// as MathML.
///
/// ```
/// let html = overtone_typeset::typeset!(r"Halve it: $\frac{1}{2}$.");
/// assert_eq!(html, "Halve it: <math><mfrac><mn>1</mn><mn>2</mn></mfrac></math>.");
/// ```
///
/// ```compile_fail
/// overtone_typeset::typeset!(r"$\frak{1}{2$");
/// ```
#[proc_macro]
pub fn typeset(input: TokenStream) -> TokenStream {
    let token = input.into_iter().next().expect("a string is needed");
    let source = StringLit::try_from(token).expect("a string is needed");
    let converter =
        LatexToMathML::new(MathCoreConfig::default(), Vec::new()).expect("there are no macros");
    let convert = |tex: &str, display| match converter.convert_with_local_state(tex, display) {
        Ok(converted) => converted.mathml,
        Err(error) => panic!("{error}, in {tex}"),
    };
    let html = alternating(
        source.value(),
        "$$",
        |text| {
            alternating(text, "$", str::to_owned, |tex| {
                convert(tex, MathDisplay::Inline)
            })
        },
        |tex| convert(tex, MathDisplay::Block),
    );
    assert!(
        !html.contains(" style="),
        "this needs an inline style, which the page's security policy forbids"
    );
    TokenTree::from(Literal::string(&html)).into()
}

/// Rewrites the text outside pairs of `fence` in one way, and the text inside them in another.
fn alternating(
    text: &str,
    fence: &str,
    outside: impl Fn(&str) -> String,
    inside: impl Fn(&str) -> String,
) -> String {
    assert!(
        text.matches(fence).count().is_multiple_of(2),
        "a {fence} is not closed"
    );
    let rewrite = |(index, piece): (usize, &str)| match index % 2 {
        0 => outside(piece),
        _ => inside(piece),
    };
    text.split(fence).enumerate().map(rewrite).collect()
}
