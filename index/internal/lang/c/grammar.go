package c

import (
	"sync"

	sitter "github.com/smacker/go-tree-sitter/c"

	"skel/index/internal/syntax"
)

const (
	kComment syntax.Kind = syntax.FirstKind + iota
	kName
	kTypeName
	kFieldName
	kFunction
	kDeclaration
	kTypedef
	kField
	kParameter
	kRecord
	kEnum
	kEnumerator
	kStorage
	kFunctionDeclarator
	kInnerDeclarator // a pointer or an array
	kParenthesized
	kInitDeclarator
	kBlock
	kFor
	kCall
	kAccess
	kSubscript
	kUnary // & and *
	kUpdate
	kAssignment
	kBinary
	kConditional
	kComma
	kCast // or a compound literal
	kTypeDescriptor
	kList
	kPair
	kDesignator
)

const (
	fType syntax.Field = 1 + iota
	fDeclarator
	fName
	fBody
	fValue
	fParameters
	fFunction
	fArguments
	fArgument
	fField
	fLeft
	fRight
	fConsequence
	fAlternative
)

var grammar = sync.OnceValue(func() *syntax.Grammar {
	return syntax.NewGrammar(sitter.GetLanguage(), map[string]syntax.Kind{
		"comment": kComment, "identifier": kName, "type_identifier": kTypeName, "field_identifier": kFieldName,
		"function_definition": kFunction, "declaration": kDeclaration, "type_definition": kTypedef, "field_declaration": kField,
		"parameter_declaration": kParameter, "struct_specifier": kRecord, "union_specifier": kRecord, "enum_specifier": kEnum,
		"enumerator": kEnumerator, "storage_class_specifier": kStorage, "function_declarator": kFunctionDeclarator,
		"pointer_declarator": kInnerDeclarator, "array_declarator": kInnerDeclarator, "parenthesized_declarator": kParenthesized,
		"attributed_declarator": kParenthesized, "parenthesized_expression": kParenthesized, "init_declarator": kInitDeclarator,
		"compound_statement": kBlock, "for_statement": kFor, "call_expression": kCall, "field_expression": kAccess,
		"subscript_expression": kSubscript, "pointer_expression": kUnary, "update_expression": kUpdate,
		"assignment_expression": kAssignment, "binary_expression": kBinary, "conditional_expression": kConditional,
		"comma_expression": kComma, "cast_expression": kCast, "compound_literal_expression": kCast, "type_descriptor": kTypeDescriptor,
		"initializer_list": kList, "initializer_pair": kPair, "field_designator": kDesignator,
	}, map[string]syntax.Field{
		"type": fType, "declarator": fDeclarator, "name": fName, "body": fBody, "value": fValue, "parameters": fParameters,
		"function": fFunction, "arguments": fArguments, "argument": fArgument, "field": fField, "left": fLeft, "right": fRight,
		"consequence": fConsequence, "alternative": fAlternative,
	})
})
