//! The gallery's files, which are fetched when they are first wanted.

use sassmatch::CudaVersion;
use sassmatch::findings::Rules;
use serde::Deserialize;
use wasm_bindgen::{JsCast, JsValue};
use wasm_bindgen_futures::JsFuture;
use web_sys::{Blob, Response};

use super::is_found;
use crate::services::browser::{describe_exception, window};

const INDEX: &str = "index.json";

/// A rule's twins take their words and their matcher from the rule.
#[derive(Clone, PartialEq, Deserialize)]
pub struct Example {
    pub rule: Option<String>,
    #[serde(default)]
    pub title: String,
    #[serde(default)]
    pub question: String,
    #[serde(default)]
    pub matcher: String,
    /// Paragraphs under the question.
    #[serde(skip)]
    pub remarks: Vec<String>,
    /// The source file's name.
    pub source: String,
    /// Its text, once it has been fetched for a search.
    #[serde(skip)]
    pub code: String,
    /// Those of all its dumps.
    pub mnemonics: String,
    pub dumps: Vec<Dump>,
}

#[derive(Clone, PartialEq, Deserialize)]
pub struct Dump {
    pub file: String,
    pub arch: String,
    pub cuda: Option<CudaVersion>,
}

impl Dump {
    pub fn label(&self) -> String {
        let release = self.cuda.as_ref().map(|cuda| format!(", CUDA {cuda}"));
        format!("{}{}", self.arch, release.unwrap_or_default())
    }
}

impl Example {
    pub fn is_found_by(&self, search: &str) -> bool {
        is_found(
            search,
            &[
                &self.title,
                &self.question,
                &self.matcher,
                &self.source,
                &self.code,
                &self.mnemonics,
            ],
        )
    }

    fn completed(mut self, rules: &Rules) -> Result<Self, sassmatch::Error> {
        let Some(id) = &self.rule else {
            return Ok(self);
        };
        let rule = rules.named(id)?;
        self.title = format!("Twins: {}", id.replace('_', " "));
        self.question = rule.title().to_owned();
        self.matcher = rule
            .sass_matcher()
            .map(ToString::to_string)
            .unwrap_or_default();
        let measured = rule.measured().map(ToString::to_string);
        self.remarks = vec![
            format!("{} {}", rule.cost(), rule.fix()),
            measured.unwrap_or_else(|| "These twins were not timed.".to_owned()),
        ];
        Ok(self)
    }
}

/// It is under way at once, before it is awaited.
fn request(file: &str) -> JsFuture {
    window().fetch_with_str(&format!("gallery/{file}")).into()
}

async fn body_of(request: JsFuture) -> Result<Blob, JsValue> {
    let response: Response = request.await?.into();
    if !response.ok() {
        return Err(format!("the server answered {}", response.status()).into());
    }
    Ok(JsFuture::from(response.blob()?).await?.unchecked_into())
}

async fn text_of(file: &str, request: JsFuture) -> Result<String, String> {
    let text = async { JsFuture::from(body_of(request).await?.text()).await };
    let text = text.await.map_err(|cause| failure(file, &cause))?;
    Ok(text.as_string().unwrap_or_default())
}

pub async fn fetch(file: &str) -> Result<Blob, String> {
    body_of(request(file))
        .await
        .map_err(|cause| failure(file, &cause))
}

pub async fn fetch_text(file: &str) -> Result<String, String> {
    text_of(file, request(file)).await
}

pub async fn fetch_index() -> Result<Vec<Example>, String> {
    let index = js_sys::JSON::parse(&fetch_text(INDEX).await?);
    let examples: Vec<Example> = index
        .and_then(|index| Ok(serde_wasm_bindgen::from_value(index)?))
        .map_err(|cause| failure(INDEX, &cause))?;
    let rules = Rules::built_in();
    let completed = examples
        .into_iter()
        .map(|example| example.completed(&rules));
    let completed: Result<_, _> = completed.collect();
    completed.map_err(|cause| failure(INDEX, &cause.to_string().into()))
}

/// Gives each example the text of its source, so that a search can look there too.
pub async fn with_code(mut examples: Vec<Example>) -> Result<Vec<Example>, String> {
    // All are asked for before any is awaited.
    let pending: Vec<_> = examples
        .iter()
        .map(|example| request(&example.source))
        .collect();
    for (example, response) in examples.iter_mut().zip(pending) {
        example.code = text_of(&example.source, response).await?;
    }
    Ok(examples)
}

fn failure(file: &str, cause: &JsValue) -> String {
    format!("Could not load {file}: {}", describe_exception(cause))
}
