package rust

import (
	"sync"

	sitter "github.com/smacker/go-tree-sitter"
	binding "github.com/tree-sitter/tree-sitter-rust/bindings/go"

	"skel/index/internal/syntax"
)

var grammar = sync.OnceValue(func() *syntax.Grammar {
	return syntax.NewGrammar(sitter.NewLanguage(binding.Language()), kinds, fields)
})

// Nodes that are handled alike share a kind. Those that start with t are tokens.
const (
	kComment = syntax.FirstKind + iota
	kAttribute
	kInnerAttribute
	kVisibility
	kLifetime
	kMutable

	kModule
	kStruct
	kEnum
	kVariant
	kField
	kFields
	kTupleFields
	kTrait
	kImpl
	kFunction
	kConstant
	kAlias
	kMacroDefinition
	kMacro
	kTokens
	kUse
	kUseList
	kScopedUseList
	kUseAs
	kUseAll
	kExternCrate
	kParameter
	kSelfParameter
	kClosureParameters
	kTypeParameter
	kConstParameter
	kWhere
	kBounds

	kName
	kTypeName
	kFieldName
	kPath
	kTypePath
	kSelf
	kSuper
	kCrate
	kPrimitive
	kGenericType
	kTypeBinding
	kReferenceType
	kArrayType
	kTupleType
	kFunctionType
	kTraitType
	kBracketedType
	kQualifiedType

	kBlock
	kWrapper // an expression that has the type of its last operand
	kStatement
	kLet
	kLetCondition
	kIf
	kWhile
	kFor
	kMatch
	kArm
	kClosure
	kCall
	kArguments
	kTurbofish
	kAccess
	kIndex
	kTry
	kAwait
	kCast
	kBinary
	kAssignment
	kRange
	kTuple
	kArray
	kStructLiteral
	kFieldValue
	kShorthandValue
	kBaseValue
	kString
	kLiteral

	kArmPattern
	kPattern // one that matches its operands against the value that it is given
	kTuplePattern
	kVariantPattern
	kStructPattern
	kFieldPattern
	kSlicePattern
	kRest
	tWildcard
)

const (
	fAlias syntax.Field = 1 + iota
	fAlternative
	fArgument
	fArguments
	fBody
	fBounds
	fCondition
	fConsequence
	fDefault
	fElement
	fField
	fFunction
	fLeft
	fList
	fMacro
	fName
	fParameters
	fPath
	fPattern
	fResult
	fRight
	fTrait
	fType
	fTypeArguments
	fTypeParameters
	fValue
)

var kinds = map[string]syntax.Kind{
	"line_comment": kComment, "block_comment": kComment, "attribute_item": kAttribute, "inner_attribute_item": kInnerAttribute,
	"visibility_modifier": kVisibility, "lifetime": kLifetime, "label": kLifetime, "mutable_specifier": kMutable,
	"mod_item": kModule, "struct_item": kStruct, "union_item": kStruct, "enum_item": kEnum, "enum_variant": kVariant,
	"field_declaration": kField, "field_declaration_list": kFields, "ordered_field_declaration_list": kTupleFields,
	"trait_item": kTrait, "impl_item": kImpl, "function_item": kFunction, "function_signature_item": kFunction,
	"const_item": kConstant, "static_item": kConstant, "type_item": kAlias, "associated_type": kAlias,
	"macro_definition": kMacroDefinition, "macro_invocation": kMacro, "token_tree": kTokens, "use_declaration": kUse,
	"use_list": kUseList, "scoped_use_list": kScopedUseList, "use_as_clause": kUseAs, "use_wildcard": kUseAll,
	"extern_crate_declaration": kExternCrate, "parameter": kParameter, "self_parameter": kSelfParameter,
	"closure_parameters": kClosureParameters, "type_parameter": kTypeParameter, "const_parameter": kConstParameter,
	"where_clause": kWhere, "trait_bounds": kBounds, "bounded_type": kBounds,

	"identifier": kName, "shorthand_field_identifier": kName, "type_identifier": kTypeName, "field_identifier": kFieldName,
	"scoped_identifier": kPath, "scoped_type_identifier": kTypePath, "self": kSelf, "super": kSuper, "crate": kCrate,
	"primitive_type": kPrimitive, "generic_type": kGenericType, "generic_type_with_turbofish": kGenericType,
	"type_binding": kTypeBinding, "reference_type": kReferenceType, "pointer_type": kReferenceType,
	"higher_ranked_trait_bound": kReferenceType, "array_type": kArrayType, "tuple_type": kTupleType,
	"function_type": kFunctionType, "abstract_type": kTraitType, "dynamic_type": kTraitType,
	"bracketed_type": kBracketedType, "qualified_type": kQualifiedType, "unit_type": kLiteral, "never_type": kLiteral,

	"block": kBlock, "unsafe_block": kWrapper, "async_block": kWrapper, "const_block": kWrapper, "else_clause": kWrapper,
	"parenthesized_expression": kWrapper, "reference_expression": kWrapper, "unary_expression": kWrapper,
	"expression_statement": kStatement, "let_declaration": kLet, "let_condition": kLetCondition, "if_expression": kIf,
	"while_expression": kWhile, "for_expression": kFor, "match_expression": kMatch, "match_arm": kArm,
	"closure_expression": kClosure, "call_expression": kCall, "arguments": kArguments, "generic_function": kTurbofish,
	"field_expression": kAccess, "index_expression": kIndex, "try_expression": kTry, "await_expression": kAwait,
	"type_cast_expression": kCast, "binary_expression": kBinary, "assignment_expression": kAssignment,
	"compound_assignment_expr": kAssignment, "range_expression": kRange, "tuple_expression": kTuple,
	"array_expression": kArray, "struct_expression": kStructLiteral, "field_initializer": kFieldValue,
	"shorthand_field_initializer": kShorthandValue, "string_literal": kString, "raw_string_literal": kString,
	"integer_literal": kLiteral, "float_literal": kLiteral, "boolean_literal": kLiteral, "char_literal": kLiteral,
	"unit_expression": kLiteral, "base_field_initializer": kBaseValue,

	"match_pattern": kArmPattern, "or_pattern": kPattern, "ref_pattern": kPattern, "mut_pattern": kPattern,
	"reference_pattern": kPattern, "captured_pattern": kPattern, "tuple_pattern": kTuplePattern,
	"tuple_struct_pattern": kVariantPattern, "struct_pattern": kStructPattern, "field_pattern": kFieldPattern,
	"slice_pattern": kSlicePattern, "remaining_field_pattern": kRest, "'_'": tWildcard,
}

var fields = map[string]syntax.Field{
	"alias": fAlias, "alternative": fAlternative, "argument": fArgument, "arguments": fArguments, "body": fBody,
	"bounds": fBounds, "condition": fCondition, "consequence": fConsequence, "default_type": fDefault, "element": fElement,
	"field": fField, "function": fFunction, "left": fLeft, "list": fList, "macro": fMacro, "name": fName,
	"parameters": fParameters, "path": fPath, "pattern": fPattern, "return_type": fResult, "right": fRight, "trait": fTrait,
	"type": fType, "type_arguments": fTypeArguments, "type_parameters": fTypeParameters, "value": fValue,
}
