//! Holds an XML document to BulletML's grammar, and builds its tree. Like libbulletml, it takes children in any order.

use std::collections::BTreeMap;

use roxmltree::{Document, Node};

use super::barrage::{Action, Amount, Barrage, Basis, Bullet, Id, Launch, Parameters, Step, Use};
use super::element::{Element, check_attributes, children, choice, covering, label, missing, name, need, only, span};
use super::expression::Expression;
use crate::content::Span;
use crate::content::diagnostic::Problem;

const DEEPEST: usize = 100;
const STEPS: &[&str] =
    &["fire", "fireRef", "wait", "repeat", "changeDirection", "changeSpeed", "accel", "vanish", "action", "actionRef"];
const DIRECTIONS: &[(&str, Basis)] =
    &[("aim", Basis::Aim), ("absolute", Basis::Absolute), ("relative", Basis::Relative), ("sequence", Basis::Sequence)];
/// For anything else. In both lists the first is the default.
const AMOUNTS: &[(&str, Basis)] = DIRECTIONS.split_at(1).1;

pub fn barrage<'a>(document: &'a Document<'a>) -> Result<Barrage, Problem> {
    let root = document.root_element();
    if name(root) != "bulletml" {
        return Err(Problem::new(
            span(root),
            format!("this is not BulletML: it holds `<{}>`, not `<bulletml>`", name(root)),
        ));
    }
    let mut reader = Reader::default();
    reader.barrage.is_horizontal = choice(root, &[("none", false), ("vertical", false), ("horizontal", true)])?;
    reader.survey(root, 0)?;
    for element in children(root, &["action", "bullet", "fire"])? {
        reader.definition(element)?;
    }
    // A blank template makes a blank pattern.
    if reader.barrage.tops.is_empty() && root.first_element_child().is_some() {
        let problem = Problem::new(span(root), "nothing starts this barrage");
        return Err(problem.help("give an `<action>` a label that starts with `top`"));
    }
    Ok(reader.barrage)
}

#[derive(Default)]
struct Reader<'a> {
    barrage: Barrage,
    /// By the element's name and its label. Of two alike, the later wins.
    labels: BTreeMap<(&'a str, &'a str), Id>,
    /// The parameters met since [`Self::noting_uses`] began.
    uses: Parameters,
}

impl<'a> Reader<'a> {
    /// Finds the labels, and bounds the depth for all that follows.
    fn survey(&mut self, element: Element<'a>, depth: usize) -> Result<(), Problem> {
        if depth > DEEPEST {
            return Err(Problem::new(
                span(element),
                format!("elements are nested more than {DEEPEST} deep, which is the limit"),
            ));
        }
        check_attributes(element)?;
        if let Some(label) = element.attribute("label") {
            self.labels.insert((name(element), label), element.id().get());
            if name(element) == "action" && label.starts_with("top") {
                self.barrage.tops.push(element.id().get());
            }
        }
        element.children().filter(Node::is_element).try_for_each(|child| self.survey(child, depth + 1))
    }

    fn noting_uses<T>(
        &mut self,
        read: impl FnOnce(&mut Self) -> Result<T, Problem>,
    ) -> Result<(T, Parameters), Problem> {
        let outer = std::mem::take(&mut self.uses);
        let result = (read(self)?, self.uses);
        self.uses |= outer;
        Ok(result)
    }

    /// An `<action>`, a `<fire>` or a `<bullet>`, or a reference to one.
    fn definition(&mut self, element: Element<'a>) -> Result<Use, Problem> {
        match name(element) {
            "action" => self.action(element, |reader| reader.steps(&children(element, STEPS)?))?,
            "fire" => self.action(element, |reader| Ok(vec![(span(element), reader.fire(element)?)]))?,
            "bullet" => self.bullet(element)?,
            _ => return self.reference(element),
        }
        Ok(Use { id: element.id().get(), arguments: None })
    }

    fn reference(&mut self, element: Element<'a>) -> Result<Use, Problem> {
        let kind = name(element).trim_end_matches("Ref");
        let Some(label) = element.attribute_node("label") else {
            return Err(Problem::new(span(element), format!("`<{}>` needs a `label`", name(element))));
        };
        let Some(&id) = self.labels.get(&(kind, label.value())) else {
            let known = self.labels.keys().filter(|(other, _)| *other == kind).map(|(_, label)| *label);
            return Err(Problem::unknown(covering(label.range_value()), kind, label.value(), known));
        };
        let arguments = children(element, &["param"])?.into_iter().map(|param| self.expression(param));
        Ok(Use { id, arguments: Some(arguments.collect::<Result<_, _>>()?) })
    }

    fn action(
        &mut self,
        element: Element<'a>,
        read: impl FnOnce(&mut Self) -> Result<Vec<(Span, Step)>, Problem>,
    ) -> Result<(), Problem> {
        let (steps, uses) = self.noting_uses(read)?;
        self.barrage
            .actions
            .insert(element.id().get(), Action { label: label(element), span: span(element), steps, uses });
        Ok(())
    }

    fn bullet(&mut self, element: Element<'a>) -> Result<(), Problem> {
        let parts = children(element, &["direction", "speed", "action", "actionRef"])?;
        let (launch, launch_uses) = self.noting_uses(|reader| reader.launch(element))?;
        let in_order =
            ["action", "actionRef"].into_iter().flat_map(|kind| parts.iter().filter(move |part| name(**part) == kind));
        let (actions, actions_use) =
            self.noting_uses(|reader| in_order.map(|part| reader.definition(*part)).collect())?;
        let bullet = Bullet { label: label(element), span: span(element), launch, launch_uses, actions, actions_use };
        self.barrage.bullets.insert(element.id().get(), bullet);
        Ok(())
    }

    fn steps(&mut self, elements: &[Element<'a>]) -> Result<Vec<(Span, Step)>, Problem> {
        elements.iter().map(|element| Ok((span(*element), self.step(*element)?))).collect()
    }

    fn step(&mut self, element: Element<'a>) -> Result<Step, Problem> {
        Ok(match name(element) {
            "fire" if !element.has_attribute("label") => self.fire(element)?,
            "wait" => Step::Wait(self.expression(element)?),
            "vanish" => children(element, &[]).map(|_| Step::Vanish)?,
            "repeat" => {
                let mut body = children(element, &["times", "action", "actionRef"])?;
                body.retain(|child| name(*child) != "times");
                if body.is_empty() {
                    return Err(missing(element, "action"));
                }
                self.action(element, |reader| reader.steps(&body))?;
                Step::Repeat { times: self.expression(need(element, &["times"])?)?, body: element.id().get() }
            }
            "changeDirection" => {
                let term = self.term(element, &["direction", "term"])?;
                Step::ChangeDirection { direction: self.amount(need(element, &["direction"])?)?, term }
            }
            "changeSpeed" => {
                let term = self.term(element, &["speed", "term"])?;
                Step::ChangeSpeed { speed: self.amount(need(element, &["speed"])?)?, term }
            }
            "accel" => Step::Accel {
                term: self.term(element, &["horizontal", "vertical", "term"])?,
                horizontal: self.optional_amount(element, "horizontal")?,
                vertical: self.optional_amount(element, "vertical")?,
            },
            _ => Step::Run(self.definition(element)?),
        })
    }

    fn fire(&mut self, element: Element<'a>) -> Result<Step, Problem> {
        children(element, &["direction", "speed", "bullet", "bulletRef"])?;
        Ok(Step::Fire(self.launch(element)?, self.definition(need(element, &["bullet", "bulletRef"])?)?))
    }

    fn launch(&mut self, parent: Element<'a>) -> Result<Launch, Problem> {
        Ok(Launch {
            direction: self.optional_amount(parent, "direction")?,
            speed: self.optional_amount(parent, "speed")?,
        })
    }

    fn term(&mut self, change: Element<'a>, allowed: &[&str]) -> Result<Expression, Problem> {
        children(change, allowed)?;
        self.expression(need(change, &["term"])?)
    }

    fn optional_amount(&mut self, parent: Element<'a>, child: &str) -> Result<Option<Amount>, Problem> {
        only(parent, &[child])?.map(|element| self.amount(element)).transpose()
    }

    fn amount(&mut self, element: Element<'a>) -> Result<Amount, Problem> {
        let basis = choice(element, if name(element) == "direction" { DIRECTIONS } else { AMOUNTS })?;
        Ok(Amount { basis, expression: self.expression(element)? })
    }

    fn expression(&mut self, element: Element<'a>) -> Result<Expression, Problem> {
        if let Some(child) = element.first_element_child() {
            return Err(Problem::new(span(child), format!("`<{}>` holds a number, not an element", name(element))));
        }
        let text = element.first_child().and_then(|node| Some((node.text()?, node.range())));
        let Some((text, place)) = text.filter(|(text, _)| !text.trim().is_empty()) else {
            return Err(Problem::new(span(element), format!("`<{}>` needs a number", name(element))));
        };
        Expression::parse(text, covering(place)).inspect(|expression| self.uses |= expression.uses())
    }
}
